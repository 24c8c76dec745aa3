#include "tools/analysis/occupancy.h"

#include <math.h>
#include <string.h>

enum { LONGEST = PERIOD_LENGTHS - 1 };

/* Lest 0.3 s fall short of three periods of 0.1 s. */
static const double ROUNDING_S = 1e-6;

static double period_s(const struct tally *tally, size_t length)
{
    static const double periods_s[PERIOD_LENGTHS] = {0.1,  0.2,  0.5,  1,     2,     5,     10,
                                                     15,   30,   60,   120,   300,   600,   900,
                                                     1800, 3600, 7200, 10800, 21600, 43200, 86400};
    return length == LONGEST ? ldexp(periods_s[length], tally->doublings) : periods_s[length];
}

/* MAX_PERIODS for any that is past the last. */
static size_t period_at(const struct tally *tally, size_t length, double since_s)
{
    return (size_t)fmin((since_s + ROUNDING_S) / period_s(tally, length), MAX_PERIODS);
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static void double_longest(struct tally *tally)
{
    size_t *peaks = tally->peaks[LONGEST];
    for (size_t i = 0; i < MAX_PERIODS; i++)
        peaks[i] = 2 * i < MAX_PERIODS ? larger(peaks[2 * i], peaks[2 * i + 1]) : 0;
    tally->doublings++;
}

void tally_add(struct tally *tally, double since_s, size_t people)
{
    while (period_at(tally, LONGEST, since_s) == MAX_PERIODS)
        double_longest(tally);
    for (size_t length = PERIOD_LENGTHS, period;
         length-- > 0 && (period = period_at(tally, length, since_s)) < MAX_PERIODS;)
        tally->peaks[length][period] = larger(tally->peaks[length][period], people);
    tally->last_s = since_s;
    if (people > tally->peak) {
        tally->peak = people;
        tally->peak_s = since_s;
    }
}

/* No shorter than the interval, or some periods would hold no frame, and seem empty. */
struct occupancy tally_result(const struct tally *tally, double interval_s)
{
    size_t length = 0;
    while (length < LONGEST && (period_at(tally, length, tally->last_s) == MAX_PERIODS ||
                                period_s(tally, length) < 0.999 * interval_s))
        length++;
    struct occupancy occupancy = {tally->peak, tally->peak_s, period_s(tally, length),
                                  period_at(tally, length, tally->last_s) + 1};
    memcpy(occupancy.peaks, tally->peaks[length], sizeof occupancy.peaks);
    return occupancy;
}
