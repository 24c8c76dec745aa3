#include "tools/logs/occupancy.h"

#include <stdlib.h>

/* Lest 0.3 s fall short of three periods of 0.1 s. */
static const double ROUNDING_S = 1e-6;

/* With two people or more stamped apart, at least half of the steps from one time to the next are short. */
static bool is_staggered(const struct paths *paths)
{
    size_t steps = 0;
    size_t short_steps = 0;
    for (size_t i = 1; i < paths->count; i++) {
        double step_s = paths_time_at(paths, i) - paths_time_at(paths, i - 1);
        bool is_other_person = paths->person[paths->by_time[i]] != paths->person[paths->by_time[i - 1]];
        steps += step_s > 0;
        short_steps += step_s > 0 && step_s < 0.55 * paths->interval_s && is_other_person;
    }
    return 3 * short_steps > steps;
}

/* No shorter than the interval, or some periods would hold no frame, and seem empty. */
static double round_period_s(double length_s, double interval_s)
{
    static const double periods_s[] = {0.1, 0.2, 0.5, 1,    2,    5,    10,    15,    30,    60,   120,
                                       300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400};
    size_t i = 0;
    while (i + 1 < COUNT_OF(periods_s) &&
           (length_s / periods_s[i] >= MAX_PERIODS || periods_s[i] < 0.999 * interval_s))
        i++;
    return periods_s[i] * (floor(length_s / periods_s[i] / MAX_PERIODS) + 1);
}

static void count_frame(struct occupancy *occupancy, double since_s, size_t people)
{
    size_t period = (size_t)fmin((since_s + ROUNDING_S) / occupancy->period_s, MAX_PERIODS - 1);
    occupancy->period_count = period + 1;
    if (people > occupancy->peaks[period])
        occupancy->peaks[period] = people;
    if (people > occupancy->peak) {
        occupancy->peak = people;
        occupancy->peak_s = since_s;
    }
}

struct occupancy occupancy_of(const struct paths *paths)
{
    struct occupancy occupancy = {
        .period_s = round_period_s(paths->extent_s.max - paths->extent_s.min, paths->interval_s)};
    double frame_s = is_staggered(paths) ? 0.99 * paths->interval_s : 0;
    uint32_t *last_frame = memory_zeroed(paths->person_count, sizeof *last_frame);
    uint32_t frame = 1;
    for (size_t rank = 0; rank < paths->count; frame++) {
        double start_s = paths_time_at(paths, rank);
        size_t people = 0;
        for (; rank < paths->count && paths_time_at(paths, rank) - start_s <= frame_s; rank++) {
            uint32_t *seen = &last_frame[paths->person[paths->by_time[rank]]];
            if (*seen == frame && paths_time_at(paths, rank) > start_s)
                break;
            people += *seen != frame;
            *seen = frame;
        }
        count_frame(&occupancy, start_s - paths->extent_s.min, people);
    }
    free(last_frame);
    return occupancy;
}
