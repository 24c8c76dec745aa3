/* Visitors over time: each minute of the last day, and the day's totals. A zeroed ledger is ready. */
#pragma once

#include "server/engine/engine.h"

struct ledger {
    struct minute {
        int most, entered;
    } minutes[MINUTES_PER_DAY]; /* in a ring, by the engine's own minute */

    int64_t day; /* local, from 1970; 0 before the first tick */
    uint64_t visits, stays;
    double stayed_s;
};

static inline const struct minute *ledger_minute(const struct ledger *ledger, int64_t tick,
                                                 int64_t minutes_ago)
{
    return &ledger->minutes[(tick / TICKS_PER_MINUTE - minutes_ago + MINUTES_PER_DAY) % MINUTES_PER_DAY];
}

/* Call after every tick. When a day has ended it returns true, with a line about that day. */
bool ledger_tick(struct ledger *ledger, const struct engine *engine, int64_t local_s, struct error *summary);
