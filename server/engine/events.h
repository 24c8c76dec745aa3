/* Makes each tick's list of events: who came and went, on the stage and in its zones, and what the world did.
 */
#pragma once

#include "proto/base/snapshot.h"
#include "proto/stream/event.h"
#include "server/logic/performer.h"

/* Who is where, as plain data. Place 0 is the stage, and the zones follow. */
struct whereabouts {
    int64_t visitors[MAX_NODES];                  /* by slot, as last reported */
    int64_t stay_ticks[MAX_NODES][1 + MAX_ZONES]; /* 0 while outside */
    int counts[1 + MAX_ZONES];
    vec2 last_px[MAX_NODES];
};

struct events {
    struct whereabouts whereabouts;
    struct event *items;
    size_t count, capacity;
    size_t owed;        /* how many of them a change of show has left for the coming tick */
    struct arena names; /* of the zones that those are about */
    uint64_t scene;     /* a hash of the name of the one on stage; 0 before the first tick */
    bool is_open;
    vec2 crossed_px[1 + MAX_ZONES];                        /* where somebody came or went in this tick */
    struct waiting_trigger triggers[MAX_WAITING_TRIGGERS]; /* this tick's */
};

void events_init(struct events *events, const struct show *show);
/* Changes to another show, in which zones of the same names keep their visitors. Any other is left by all. */
void events_follow(struct events *events, const struct show *before, const struct show *show);
void events_free(struct events *events);

/* Replaces the events with those of this tick. Counts are restated twice a second, in case one was lost. */
void events_step(struct events *events, const struct show *show, const struct visitors *visitors,
                 int64_t tick);
/* Adds an opening or a closing, the scene if it is another than before, and the hits; and takes the triggers
 * that were waiting. */
void events_add_world(struct events *events, const struct world *world, struct performer *performer);

/* Gives the visitors their zones and ages. */
void events_describe(const struct events *events, const struct show *show, struct visitors *visitors);

void events_snapshot(struct events *events, struct snapshot *snapshot);
