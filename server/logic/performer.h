/* Does actions, for rules and scripts alike, and keeps what came of them for the engine's drivers. */
#pragma once

#include "server/logic/deed.h"
#include "server/logic/live.h"
#include "server/track/census.h"
#include "server/world/world.h"

/* So that a tick's work is bounded, and so is a chain of actions that each bring the next one's event. */
enum { MAX_DEEDS_PER_TICK = 1024, MAX_CHAIN = 32, MAX_WAITING_TRIGGERS = 64 };

/* Set the first two fields and `runaway.tick` to -1, and zero the rest. */
struct performer {
    struct live *live;
    struct world *world;

    struct waiting_trigger {
        char name[MAX_PATH_PART];
        int chain;
    } triggers[MAX_WAITING_TRIGGERS];
    size_t trigger_count;
    int scene_chain;     /* for the scene that an action has just asked for */
    int64_t scene_ticks; /* left for that to come */
    int zone_chain;      /* for those who come or go in the next tick, if an action has just moved a zone */

    /* Results, which are no part of a snapshot. */
    struct deed deeds[MAX_DEEDS_PER_TICK];
    size_t deed_count;
    struct arena arena; /* theirs */
    struct cue cues[MAX_CUES / 2];
    size_t cue_count;
    int64_t tick;
    struct occasion runaway; /* when it last refused to go on, and why */
};

/* Call at the start of each tick. */
void performer_begin(struct performer *performer, int64_t tick);
/* `who` is what the user would call the doer. The action has been checked against the show on stage. */
void performer_do(struct performer *performer, const struct action *action, struct cause cause,
                  const char *who);

/* It becomes an event in the coming tick, once however often it is pulled. */
void performer_pull_trigger(struct performer *performer, const char *name, int chain);

void performer_snapshot(struct performer *performer, struct snapshot *snapshot);
void performer_free(struct performer *performer);
