#include "tools/logs/clock.h"

#include "tools/logs/dates.h"
#include "tools/logs/median.h"

#include <stdlib.h>

enum { HOUR_S = 3600, HALF_DAY_S = SECONDS_PER_DAY / 2, MIN_INTERVALS_IN_PERIOD = 20 };

/* Shares of a period. A step of most of one is a short step the other way, across the wrap. */
static const double LITTLE = 1.0 / 6;
static const double MOST = 1 - 1.0 / 6;

/* What each person's rows show, one against the next. */
struct strides {
    double interval_s;
    int direction;          /* -1 if the newest rows come first, otherwise 1 */
    double fall_s;          /* the longest step against that direction */
    double fall_in_place_s; /* the longest in which the person hardly moves */
    bool is_by_person;      /* everybody's rows stand together */
};

/* How a file runs on a clock of some period. */
struct steps {
    size_t wraps, reverse_wraps;
    size_t falls; /* too long for a late row, and too short for a wrap */

    /* The shorter way round, not counting late rows. In a file by person, only from start to start. */
    size_t onward, back;
};

static double length_of(struct extent extent)
{
    return extent.max - extent.min;
}

static bool only_rises(const struct paths *paths)
{
    for (size_t i = 1; i < paths->count; i++)
        if (paths->time_s[i] < paths->time_s[i - 1])
            return false;
    return true;
}

/* For each row, the same person's row before, or itself. Rows without an id count as one person's. */
static uint32_t *link_rows(const struct paths *paths)
{
    uint32_t *before = memory_zeroed(paths->count, sizeof *before);
    uint32_t *ends = memory_zeroed(paths->person_count + 1, sizeof *ends);
    for (uint32_t i = 0; i < paths->count; i++) {
        uint32_t *end = &ends[paths->person[i] == SOMEBODY ? paths->person_count : paths->person[i]];
        before[i] = *end > 0 ? *end - 1 : i;
        *end = i + 1;
    }
    free(ends);
    return before;
}

static double usual_stride_s(const struct paths *paths, const uint32_t *before)
{
    struct median strides = {0};
    for (size_t i = 0; i < paths->count; i++) {
        double stride_s = paths->time_s[i] - paths->time_s[before[i]];
        if (stride_s != 0 && fabs(stride_s) < MOST * length_of(paths->extent_s))
            median_add(&strides, stride_s);
    }
    return median_of(&strides);
}

static struct strides measure_strides(const struct paths *paths)
{
    const double near = 0.1 * fmax(length_of(paths->extent_x), length_of(paths->extent_y));
    uint32_t *before = link_rows(paths);
    double usual_s = usual_stride_s(paths, before);
    struct strides strides = {fabs(usual_s), usual_s < 0 ? -1 : 1, .is_by_person = paths->person_count > 1};
    for (size_t i = 0; i < paths->count; i++) {
        double fall_s = strides.direction * (paths->time_s[before[i]] - paths->time_s[i]);
        strides.fall_s = fmax(strides.fall_s, fall_s);
        if (fall_s > strides.fall_in_place_s &&
            hypot(paths->x[i] - paths->x[before[i]], paths->y[i] - paths->y[before[i]]) <= near)
            strides.fall_in_place_s = fall_s;
        strides.is_by_person &= i - before[i] <= 1;
    }
    free(before);
    return strides;
}

static bool fills(double length_s, double period_s)
{
    return length_s > MOST * period_s && length_s < period_s;
}

/* The period of a common clock that times of this range nearly fill, or 0. */
static double common_period_s(struct clock clock, double length_s)
{
    static const double faces_s[] = {HOUR_S, HALF_DAY_S};
    static const double counts[] = {0x1p15, 0x1p16, 0x1p24, 0x1p31, 0x1p32};
    for (size_t i = 0; i < COUNT_OF(faces_s); i++)
        if (clock.has_face && fills(length_s, faces_s[i]))
            return faces_s[i];
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (fills(length_s, counts[i] * clock.tick_s))
            return counts[i] * clock.tick_s;
    return fills(length_s, SECONDS_PER_DAY) ? SECONDS_PER_DAY : 0;
}

/* A clock of twelve hours goes up to 12:59. */
static bool can_show(double period_s, double time_s)
{
    return time_s < period_s + (period_s == HALF_DAY_S ? HOUR_S : 0);
}

static bool has_empty_middle(const struct paths *paths)
{
    double third_s = length_of(paths->extent_s) / 3;
    for (size_t i = 0; i < paths->count; i++)
        if (paths->time_s[i] > paths->extent_s.min + third_s &&
            paths->time_s[i] < paths->extent_s.max - third_s)
            return false;
    return true;
}

/* The time falls from its highest to its lowest, and somebody carries on from where they were. */
static bool shows_own_period(const struct paths *paths, const struct strides *strides)
{
    double length_s = length_of(paths->extent_s);
    return strides->interval_s > 0 && length_s > MIN_INTERVALS_IN_PERIOD * strides->interval_s &&
           strides->fall_in_place_s > fmax(MOST * length_s, length_s - paths_max_gap_s(strides->interval_s));
}

/* The period is about an interval more than the range of the times, and whoever chose it chose a round one.
 */
static double roundest_period_s(struct clock clock, double length_s, double interval_s)
{
    double tick_s = clock.tick_s > 0 ? clock.tick_s : 1;
    for (int power = 12; power >= -3; power--) {
        double unit_s = tick_s * pow(10, power);
        double period_s = unit_s * round((length_s + interval_s) / unit_s);
        double intervals = (period_s - length_s) / interval_s;
        if (intervals > 1e-3 && intervals < 1.5)
            return period_s;
    }
    return length_s + interval_s;
}

/* The best sign is somebody who is there across the wrap. Without one, plain numbers need more to go on than
 * a clock's face does, since any log may come near a power of two. */
static double likely_period_s(struct clock clock, const struct paths *paths, const struct strides *strides)
{
    const double nearly_all = 0.95;
    double common_s = common_period_s(clock, length_of(paths->extent_s));
    if (common_s > 0 && strides->fall_s > nearly_all * common_s)
        return common_s;
    if (shows_own_period(paths, strides))
        return roundest_period_s(clock, length_of(paths->extent_s), strides->interval_s);
    return can_show(common_s, paths->extent_s.max) && (clock.has_face || has_empty_middle(paths)) ? common_s
                                                                                                  : 0;
}

/* Such a row is measured from the start before it, since that person may have stayed for any length of time.
 */
static bool starts_person(const struct paths *paths, const struct strides *strides, size_t row)
{
    return strides->is_by_person && paths->person[row] != paths->person[row - 1];
}

static struct steps count_steps(const struct paths *paths, const struct strides *strides, double period_s)
{
    const double *time_s = paths->time_s;
    struct steps steps = {0};
    for (size_t i = 1, start = 0; i < paths->count; i++) {
        bool is_start = starts_person(paths, strides, i);
        double turns = strides->direction * (time_s[i] - time_s[is_start ? start : i - 1]) / period_s;
        steps.wraps += turns < -MOST;
        steps.reverse_wraps += turns > MOST;
        steps.falls += turns >= -MOST && turns < -LITTLE;
        if (is_start || !strides->is_by_person) {
            steps.onward += turns > round(turns);
            steps.back += (round(turns) - turns) * period_s > paths_max_gap_s(strides->interval_s);
        }
        start = is_start ? i : start;
    }
    return steps;
}

/* Each row goes on the turn of the clock where it is at most `slack` of a period behind the row before. */
static void run_on(struct paths *paths, const struct strides *strides, double period_s, double slack)
{
    double *time_s = paths->time_s;
    double turn_s = strides->direction * period_s;
    extent_widen(&paths->extent_s, time_s[0], true);
    for (size_t i = 1, start = 0; i < paths->count; i++) {
        bool is_start = starts_person(paths, strides, i);
        time_s[i] -= turn_s * floor((time_s[i] - time_s[is_start ? start : i - 1]) / turn_s + slack);
        extent_widen(&paths->extent_s, time_s[i], false);
        start = is_start ? i : start;
    }
}

/* Rows in no order fall by every amount, and mostly by less than a wrap. Rows in order of time do so only
 * where the clock wraps with nobody there. */
static bool are_wraps(size_t wraps, const struct steps *steps, const struct strides *strides)
{
    bool is_by_time = !strides->is_by_person && steps->onward > 20 * (steps->falls + steps->back);
    return wraps > (is_by_time ? 0 : steps->falls);
}

double clock_unwrap(struct clock clock, struct paths *paths)
{
    if (!clock.has_face && only_rises(paths))
        return 0;
    struct strides strides = measure_strides(paths);
    double period_s = likely_period_s(clock, paths, &strides);
    if (period_s == 0)
        return 0;
    struct steps steps = count_steps(paths, &strides, period_s);
    /* One night's rows may have been sorted by their times of day, and few logs have twenty empty hours. */
    bool is_day = clock.has_face && period_s == SECONDS_PER_DAY;
    if (!are_wraps(steps.wraps + (is_day ? steps.reverse_wraps : 0), &steps, &strides))
        return 0;
    bool is_in_order = steps.onward >= 3 * steps.back;
    run_on(paths, &strides, period_s, is_in_order ? LITTLE : 0.5);
    return period_s;
}
