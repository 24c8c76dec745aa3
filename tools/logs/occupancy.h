/* How many people there are in each frame of a log.
 *
 * A frame is the samples of one time. Some trackers stamp each person separately; then it is those of one
 * interval, with nobody in it twice. */
#pragma once

#include "tools/logs/paths.h"

enum { MAX_PERIODS = 20 };

struct occupancy {
    size_t peak;
    double peak_s; /* when it is first reached, from the start */

    double period_s; /* a round length */
    size_t period_count;
    size_t peaks[MAX_PERIODS];
};

/* The paths are finished, and not empty. */
struct occupancy occupancy_of(const struct paths *paths);
