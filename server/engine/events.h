/* What happened in a tick, for whoever listens: who came and went, on the stage and in its zones. */
#pragma once

#include "server/show/show.h"
#include "server/world/visitors.h"

enum event_kind { EVENT_ENTER, EVENT_LEAVE, EVENT_DWELL, EVENT_COUNT };

struct event {
    enum event_kind kind;
    const char *zone; /* its name; NULL for the stage */
    int slot;
    int64_t visitor;
    vec2 at_px;
    float stay_s;
    int count;
};

/* Who is where, as plain data. Place 0 is the stage, and the zones follow. */
struct whereabouts {
    int64_t visitors[MAX_NODES];                  /* by slot, as last reported */
    int64_t stay_ticks[MAX_NODES][1 + MAX_ZONES]; /* 0 while outside */
    int counts[1 + MAX_ZONES];
};

struct events {
    struct whereabouts whereabouts;
    struct event *items;
    size_t count, capacity;
    size_t owed;        /* how many of them a change of show has left for the coming tick */
    struct arena names; /* of the zones that those are about */
};

void events_init(struct events *events, const struct show *show);
/* Changes to another show, in which zones of the same names keep their visitors. Any other is left by all. */
void events_follow(struct events *events, const struct show *before, const struct show *show);
void events_free(struct events *events);

/* Replaces the events with those of this tick. Counts are restated twice a second, in case one was lost. */
void events_step(struct events *events, const struct show *show, const struct visitors *visitors,
                 int64_t tick);
