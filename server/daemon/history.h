/* How busy the stage has been in each minute of the last day, whoever was on it. A zeroed one is ready. */
#pragma once

#include "server/engine/engine.h"

struct history {
    struct minute {
        int most, entered;
    } minutes[MINUTES_PER_DAY]; /* in a ring, by the engine's own minute */
};

static inline const struct minute *history_minute(const struct history *history, int64_t tick,
                                                  int64_t minutes_ago)
{
    return &history->minutes[(tick / TICKS_PER_MINUTE - minutes_ago + MINUTES_PER_DAY) % MINUTES_PER_DAY];
}

/* Call after every tick. */
void history_tick(struct history *history, const struct engine *engine);
