/* Days in the life of a show, on a virtual clock: its opening hours, crowds and empty rooms, reloads, and
 * trackers with every fault, in the dialects of its sources. The real engine is watched throughout. */
#pragma once

#include "server/record/journal.h"
#include "tools/feed/voice.h"

enum check {
    CHECK_FINITE,
    CHECK_ON_STAGE,
    CHECK_NOT_STUCK,
    CHECK_BALANCE,
    CHECK_MEMORY,
    CHECK_RULES,
    CHECK_SCRIPTS,
    CHECK_COUNT
};

extern const char *const CHECK_NAMES[CHECK_COUNT];

struct stand_in {
    struct rehearsal *rehearsal;
    struct voice voice;
    size_t source; /* its number */
    struct address address;
};

struct rehearsal {
    struct engine *engine;
    void (*tick)(struct engine *engine); /* engine_tick(), or a broken one to show that a check can fail */
    struct random random;
    int start_minute; /* local */

    /* The act that is on. */
    int64_t act_began, act_ends;
    struct feed *crowd; /* NULL in an empty room */
    bool trackers_are_dead;
    struct positions positions;
    struct stand_in stand_ins[MAX_SENDERS];
    size_t stand_in_count;

    uint64_t acts, reloads, openings, open_ticks;
    size_t next_trigger; /* its place in their list */
    int64_t balance;     /* enter events less leave events */
    size_t settled_bytes, latest_bytes;
    enum check failed; /* CHECK_COUNT while all is well */
    struct error failure;
    struct journal journal; /* a segment's records, of the last few minutes */
    size_t journal_head_size;
};

/* After noon on the coming Friday, so that even a short rehearsal finds the show open. */
int rehearsal_first_opening(const struct show *show, int now);
/* It takes over the show, and must not move. */
void rehearsal_init(struct rehearsal *rehearsal, struct show *show, enum simd simd, uint64_t seed,
                    int start_minute);
void rehearsal_free(struct rehearsal *rehearsal);

/* Takes a tick. Returns false once a check has failed. */
bool rehearsal_step(struct rehearsal *rehearsal);
/* Saves the last few minutes as a recording in the folder. */
bool rehearsal_save(struct rehearsal *rehearsal, const char *folder, struct error *error);

/* In checks.c: after each tick; and when the room has been empty for long enough that all should be at rest.
 */
void checks_after_tick(struct rehearsal *rehearsal);
void checks_at_rest(struct rehearsal *rehearsal);
