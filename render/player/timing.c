#include "render/player/timing.h"

#include "proto/limits.h"

#include <stdlib.h>

enum { WINDOW_US = 500000, DELAY_US = 24000, SNAP_US = 100000, SLEW_DIVISOR = 50 };

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

void timing_note_arrival(struct timing *timing, int64_t tick, int64_t now_us)
{
    int64_t offset_us = now_us - tick_to_us(tick);
    int64_t *least_us = timing->least_offset_us;
    if (!timing->has_sample || now_us - timing->window_start_us > WINDOW_US) {
        bool is_recent = timing->has_sample && now_us - timing->window_start_us <= 2 * (int64_t)WINDOW_US;
        least_us[1] = is_recent ? least_us[0] : offset_us;
        least_us[0] = offset_us;
        timing->window_start_us = now_us;
    }
    least_us[0] = least(least_us[0], offset_us);
    timing->has_sample = true;
}

double timing_tick_at(struct timing *timing, int64_t now_us)
{
    int64_t error_us = least(timing->least_offset_us[0], timing->least_offset_us[1]) - timing->offset_us;
    if (timing->is_running && llabs(error_us) < SNAP_US) {
        int64_t step_us = least(llabs(error_us), (now_us - timing->asked_us) / SLEW_DIVISOR);
        error_us = error_us < 0 ? -step_us : step_us;
    }
    timing->offset_us += error_us;
    timing->asked_us = now_us;
    timing->is_running = true;
    return (double)(now_us - timing->offset_us - DELAY_US) * TICKS_PER_SECOND / US_PER_SECOND;
}
