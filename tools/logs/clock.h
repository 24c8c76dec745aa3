/* A clock that wraps: at the hour, at one o'clock, at midnight, or when its counter is full.
 *
 * Time also goes back wherever a file is not in order of time, so it takes the whole log to tell. */
#pragma once

#include "tools/logs/paths.h"

/* What a reader knows of its times. Zeroed if it knows nothing. */
struct clock {
    bool has_face; /* they were written with colons */
    double tick_s; /* or as numbers, of this unit */
};

/* Lets the times of unfinished paths run on past each wrap. Returns the clock's period, or 0 if it does not
 * wrap. */
double clock_unwrap(struct clock clock, struct paths *paths);
