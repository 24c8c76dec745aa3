/* How many people there are at once, over the length of a log. */
#pragma once

#include <stddef.h>

enum { MAX_PERIODS = 20, PERIOD_LENGTHS = 21 };

struct occupancy {
    size_t peak;
    double peak_s; /* when it is first reached, from the start */

    double period_s; /* a round length */
    size_t period_count;
    size_t peaks[MAX_PERIODS];
};

/* The log's length is not known until its end, so this counts in periods of every length. A zeroed one is
 * empty. */
struct tally {
    size_t peak;
    double peak_s, last_s;
    size_t peaks[PERIOD_LENGTHS][MAX_PERIODS];
    int doublings; /* of the longest period */
};

/* In order of time, in seconds from the start. */
void tally_add(struct tally *tally, double since_s, size_t people);
/* `interval_s` is the usual time between frames. */
struct occupancy tally_result(const struct tally *tally, double interval_s);
