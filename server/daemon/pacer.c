#include "server/daemon/pacer.h"

#include "proto/limits.h"

int64_t pacer_deadline_us(const struct pacer *pacer)
{
    return pacer->origin_us + tick_to_us(pacer->passed);
}

int pacer_due(struct pacer *pacer, int64_t now_us)
{
    if (now_us < pacer_deadline_us(pacer))
        return 0;
    /* The inverse of tick_to_us(), which rounds down. */
    int64_t last_due = ((now_us - pacer->origin_us + 1) * TICKS_PER_SECOND - 1) / US_PER_SECOND;
    int64_t due = last_due + 1 - pacer->passed;
    pacer->passed += due;
    if (due <= PACER_MAX_CATCH_UP)
        return (int)due;
    pacer->dropped += (uint64_t)(due - PACER_MAX_CATCH_UP);
    return PACER_MAX_CATCH_UP;
}
