/* Something that happened in a tick. Whoever listens, from the engine to a renderer, reads the same list. */
#pragma once

#include "proto/base/geometry.h"

#include <stddef.h>
#include <stdint.h>

enum event_kind {
    EVENT_ENTER,
    EVENT_LEAVE,
    EVENT_DWELL,
    EVENT_COUNT,
    EVENT_HIT,
    EVENT_SCENE,
    EVENT_OCCUPIED,
    EVENT_EMPTY,
    EVENT_OPEN,
    EVENT_CLOSE,
    EVENT_TRIGGER,
    EVENT_EVERY, /* a rule's own, and so in no list */
};
enum { EVENT_KINDS = EVENT_EVERY + 1 };

struct event {
    enum event_kind kind;
    /* The name of the layer that was hit, of the scene that has come on, of the trigger, or of the zone. NULL
     * for the stage. */
    const char *subject;
    int slot;
    int64_t visitor;
    vec2 at_px;
    float stay_s;
    int count;
    float strength; /* of a hit, 0..1 */
    int chain;      /* how many events in a row, this the last, have been brought about by actions */
};

struct event_list {
    const struct event *items;
    size_t count;
};

static inline const char *event_name(enum event_kind kind)
{
    static const char *const names[] = {
        [EVENT_ENTER] = "enter",       [EVENT_LEAVE] = "leave",     [EVENT_DWELL] = "dwell",
        [EVENT_COUNT] = "count",       [EVENT_HIT] = "hit",         [EVENT_SCENE] = "scene",
        [EVENT_OCCUPIED] = "occupied", [EVENT_EMPTY] = "empty",     [EVENT_OPEN] = "open",
        [EVENT_CLOSE] = "close",       [EVENT_TRIGGER] = "trigger", [EVENT_EVERY] = "every"};
    return names[kind];
}

static inline bool event_has_place(enum event_kind kind)
{
    return kind <= EVENT_DWELL || kind == EVENT_HIT || kind == EVENT_OCCUPIED || kind == EVENT_EMPTY;
}

/* By rules and scripts. */
static inline bool event_is_heard(enum event_kind kind, bool is_open)
{
    return is_open || kind == EVENT_CLOSE || kind == EVENT_TRIGGER;
}
