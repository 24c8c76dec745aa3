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

/* "dwell in spot", or its name if it has one. */
struct error rule_label(const struct show_rule *rule);
/* Whether the event is its own. Its scene is for the caller to check. */
bool rule_matches(const struct show_rule *rule, const struct show *show, const struct event *event);

/* For a script, as it is read. An empty name stands for any. */
void show_declare_trigger(struct show *show, const char *name);
/* Those that scripts and rules wait for, each once and with its NUL. The caller frees it. */
struct buffer show_triggers(const struct show *show);
bool show_has_trigger(const struct show *show, const char *name, struct error *error);

bool rules_reset(const struct show *show, const struct show_scene *scene, const struct show_layer *layer);
