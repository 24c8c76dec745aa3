/* When ticks are due. Each deadline is worked out from the first, so rounding never adds up to drift. */
#pragma once

#include <stdint.h>

enum { PACER_MAX_CATCH_UP = 6 };

/* Set `origin_us` to the time of the first tick, and zero the rest. */
struct pacer {
    int64_t origin_us;
    int64_t passed; /* deadlines, whether their ticks were taken or dropped */
    uint64_t dropped;
};

int64_t pacer_deadline_us(const struct pacer *pacer);

/* Returns how many ticks to take now. After a stall that is a few, and the rest are dropped: the show pauses
 * rather than racing. */
int pacer_due(struct pacer *pacer, int64_t now_us);
