#include "server/show/rule.h"

#include "proto/base/random.h"
#include "proto/base/text.h"
#include "server/show/show.h"

#include <string.h>

enum { WITH_ZONE = 1, WITH_LAYER = 2, WITH_SECONDS = 4 };

#define EVENT_CHOICES "enter|leave|dwell|occupied|empty|hit|scene|open|close|every|trigger"
static const struct {
    enum event_kind kind;
    unsigned takes;
} EVENTS[] = {{EVENT_ENTER, WITH_ZONE},
              {EVENT_LEAVE, WITH_ZONE},
              {EVENT_DWELL, WITH_ZONE},
              {EVENT_OCCUPIED, WITH_ZONE},
              {EVENT_EMPTY, WITH_ZONE},
              {EVENT_HIT, WITH_ZONE | WITH_LAYER},
              {EVENT_SCENE},
              {EVENT_OPEN},
              {EVENT_CLOSE},
              {EVENT_EVERY, WITH_SECONDS},
              {EVENT_TRIGGER}};

static bool check_attributes(const struct show_rule *rule, struct error *error)
{
    unsigned takes = EVENTS[rule->choice].takes;
    if (rule->zone && !(takes & WITH_ZONE))
        return error_set(error, "this event has no zone");
    if (rule->layer && !(takes & WITH_LAYER))
        return error_set(error, "only a hit has a layer");
    if (rule->every_s > 0 && !(takes & WITH_SECONDS))
        return error_set(error, "only every takes seconds; the length of a dwell is its <zone dwell>");
    if (rule->every_s == 0 && takes & WITH_SECONDS)
        return error_set(error, "it needs the attribute \"seconds\"");
    return rule->name || rule->event != EVENT_TRIGGER || error_set(error, "it needs the attribute \"name\"");
}

static bool check_names(const struct show_rule *rule, const struct show *show, struct error *error)
{
    size_t scene;
    return (!rule->zone || schema_find_named(show->zones, &ZONE_SCHEMA, rule->zone, error)) &&
           (rule->event != EVENT_DWELL || show->zones.count > 0 ||
            error_set(error, "the show has no <zone>")) &&
           (!rule->scene || show_find_scene(show, rule->scene, &scene, error)) &&
           (!rule->layer || show_has_layer(show, rule->scene, rule->layer, error));
}

/* A layer that a rule resets is that of its own scene, if there is one there. */
static void aim_reset(struct action *action, const struct show_rule *rule, const struct show *show)
{
    if (action_kind(action) == ACTION_RESET && !action->scene && rule->scene &&
        (!action->subject || show_has_layer(show, rule->scene, action->subject, &(struct error){""})))
        action->scene = rule->scene;
}

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_rule *rule = (struct show_rule *)element;
    rule->event = EVENTS[rule->choice].kind;
    if (!check_attributes(rule, error) || !check_names(rule, show, error))
        return error_prefix(error, "<on event=\"%s\">: ", event_name(rule->event));
    for (size_t i = 0; i < rule->actions.count; i++) {
        struct action *action = (struct action *)rule->actions.items[i];
        *line = action->element.line;
        aim_reset(action, rule, show);
        if (!action_check(action, show, error))
            return error_prefix(error, "<%s>: ", action->element.schema->name);
    }
    /* Twins are told apart by their order. */
    rule->key = schema_fingerprint(element, true);
    for (size_t i = 0; show_rule_at(show, i) != rule; i++)
        rule->key = show_rule_at(show, i)->key == rule->key ? hash_u64(rule->key, 1) : rule->key;
    return true;
}

#define S struct show_rule
const struct schema RULE_SCHEMA = {
    .name = "on",
    .help = "A rule: when its event happens, its actions are done in order.",
    .size = sizeof(S),
    .params =
        (const struct param[]){
            PARAM_WORD(S, name, "name", NULL,
                       "A trigger's name. For any other event, what the console calls the rule."),
            PARAM_CHOICE(S, choice, "event", PARAM_REQUIRED, EVENT_CHOICES, "What sets it off."),
            PARAM_WORD(S, zone, "zone", NULL, "Where. Without one: the stage, or for a dwell any zone."),
            PARAM_TEXT(S, scene, "scene", NULL, "It is set off only while this scene is on."),
            PARAM_WORD(S, layer, "layer", NULL, "The layer that is hit. Without one: any."),
            PARAM_NUMBER(S, every_s, "seconds", NULL, 0.01, 1e6, "s", "The period of `every`."),
            PARAM_SWITCH(S, restarts, "restart", "no",
                         "While it waits, its event starts it again. Otherwise that is ignored."),
            {0},
        },
    .children = (const struct child[]){{NULL, offsetof(S, actions), MAX_RULE_ACTIONS, ACTION_SCHEMAS}, {0}},
    .finish = finish,
    .is_fixed = true,
};
#undef S

enum event_kind rule_event(const struct show_rule *rule)
{
    return EVENTS[rule->choice].kind;
}

struct error rule_label(const struct show_rule *rule)
{
    struct error label;
    const char *place = rule->layer ? rule->layer : rule->zone ? rule->zone : rule->scene;
    if (rule->name)
        error_set(&label, "%s", rule->name);
    else if (rule->event == EVENT_EVERY)
        error_set(&label, "every %g s", (double)rule->every_s);
    else
        error_set(&label, "%s%s%s", event_name(rule->event), place ? " " : "", place ? place : "");
    return label;
}

static bool is_named(const char *subject, const char *name)
{
    return subject && strcmp(subject, name) == 0;
}

static bool lies_in(const struct show *show, const char *name, vec2 at_px)
{
    const struct element *zone = schema_find_named(show->zones, &ZONE_SCHEMA, name, NULL);
    return polygon_contains(((const struct show_zone *)zone)->outline, at_px);
}

bool rule_matches(const struct show_rule *rule, const struct show *show, const struct event *event)
{
    if (event->kind != rule->event)
        return false;
    if (event->kind == EVENT_TRIGGER)
        return is_named(event->subject, rule->name);
    if (event->kind == EVENT_HIT)
        return (!rule->layer || is_named(event->subject, rule->layer)) &&
               (!rule->zone || lies_in(show, rule->zone, event->at_px));
    if (rule->zone)
        return is_named(event->subject, rule->zone);
    return !event->subject || event->kind == EVENT_DWELL || event->kind == EVENT_SCENE;
}

bool rules_reset(const struct show *show, const struct show_scene *scene, const struct show_layer *layer)
{
    for (size_t i = 0; i < show->rules.count; i++)
        for (size_t j = 0; j < show_rule_at(show, i)->actions.count; j++)
            if (action_resets((const struct action *)show_rule_at(show, i)->actions.items[j], scene->name,
                              layer->name))
                return true;
    return false;
}
