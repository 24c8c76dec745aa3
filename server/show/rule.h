/* <on>: an event, and the actions that it sets off. */
#pragma once

#include "proto/stream/event.h"
#include "server/show/action.h"

enum { MAX_RULES = 256, MAX_RULE_ACTIONS = 256 };

struct show_scene;
struct show_layer;

struct show_rule {
    struct element element;
    const char *name;
    unsigned choice; /* of its event */
    const char *zone, *scene, *layer;
    float every_s;
    bool restarts;
    struct list actions;

    enum event_kind event;
    uint64_t key; /* the same in another show that has this very rule */
};

extern const struct schema RULE_SCHEMA;

/* Its `event`, also before it has been finished. */
enum event_kind rule_event(const struct show_rule *rule);
/* "dwell spot", or its name if it has one. */
struct error rule_label(const struct show_rule *rule);
/* Whether the event is its own. Its scene is for the caller to check. */
bool rule_matches(const struct show_rule *rule, const struct show *show, const struct event *event);

bool rules_reset(const struct show *show, const struct show_scene *scene, const struct show_layer *layer);
