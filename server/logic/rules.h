/* The show's rules as they run: each is set off by its event, and does its actions up to the next wait. What
 * an action brings about is an event of a later tick, so no rule ever runs inside another. */
#pragma once

#include "server/logic/performer.h"

struct rule_run {
    uint64_t key;       /* its rule's */
    uint32_t next;      /* the action after the wait that it is in */
    int64_t wait_ticks; /* left; 0 while it is not running */
    int64_t every_ticks;
    struct cause cause;

    uint64_t times; /* statistics */
    int64_t last_tick;
};

/* A zeroed one has no rules. */
struct rules {
    struct rule_run runs[MAX_RULES]; /* in the show's order */
    size_t count;
    bool owes_scene; /* one came on while the room was closed, and so does at opening */
};

/* Changes to a show's rules. One that is as it was carries on. */
void rules_follow(struct rules *rules, const struct show *show);
void rules_step(struct rules *rules, struct event_list events, struct performer *performer);
uint64_t rules_hash(const struct rules *rules, uint64_t hash);
void rules_snapshot(struct rules *rules, struct snapshot *snapshot);
