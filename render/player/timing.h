/* Which moment of the server's time to show.
 *
 * The frame that took least time to arrive says most about the server's clock. We show a little more than a
 * tick behind that, so that there is always a frame on each side to draw between, at any refresh rate.
 * Corrections are spread out, so that motion neither jumps nor runs backwards. A zeroed timing is ready. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct timing {
    bool has_sample, is_running;
    int64_t least_offset_us[2]; /* our clock less the server's, over this half second and the one before */
    int64_t window_start_us;
    int64_t offset_us; /* the one in use */
    int64_t asked_us;
};

void timing_note_arrival(struct timing *timing, int64_t tick, int64_t now_us);

/* The tick to show, with a fraction. There must have been an arrival. */
double timing_tick_at(struct timing *timing, int64_t now_us);
