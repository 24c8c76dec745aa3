/* A log as a feed. Between samples people follow a smooth curve, so that a sparse log does not jerk. */
#include "tools/feed/feed.h"

#include <stdlib.h>

/* How long somebody stays after their last sample. */
static const double MIN_STAY_S = 0.04;
static const double MAX_STAY_S = 0.5;
/* Enough for an empty frame, so that nobody is seen to leap across a stretch that was skipped. */
static const double MIN_EMPTY_S = 0.1;

struct cursor {
    uint32_t person;
    uint32_t next; /* within the person's samples, the first that is still to come */
};

/* At `played_s` on the feed's clock, the log goes on from `resume_s` on its own. */
struct skip {
    double played_s, resume_s;
};

struct paths_feed {
    struct feed feed;
    struct paths paths;
    struct plane plane;
    double max_gap_s, stay_s;
    int32_t *ids;
    uint32_t *arrivals; /* people by the time of their first sample */
    size_t arrived;
    struct cursor *active;
    size_t active_count;
    struct skip *skips;
    size_t skip_count, skip_capacity, skips_passed;
    double last_s;
};

static double time_of(const struct paths *paths, uint32_t person, uint32_t sample)
{
    return paths->time_s[paths->order[paths->people[person].first + sample]];
}

/* The harmonic mean of the slopes on either side. It never overshoots, so somebody who stops stays put. */
static double slope_between(double before, double after)
{
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/* `samples` holds four: the two around the time, and their neighbours or, where there is none, themselves. */
static double interpolate(const struct paths_feed *feed, const double *values, const uint32_t samples[4],
                          double time_s)
{
    const struct paths *paths = &feed->paths;
    double slopes[3];
    for (int i = 0; i < 3; i++) {
        double span_s = paths->time_s[samples[i + 1]] - paths->time_s[samples[i]];
        bool is_a_step = span_s > 0 && span_s <= feed->max_gap_s;
        slopes[i] = is_a_step ? (values[samples[i + 1]] - values[samples[i]]) / span_s : (double)NAN;
    }
    double start_slope = isnan(slopes[0]) ? slopes[1] : slope_between(slopes[0], slopes[1]);
    double end_slope = isnan(slopes[2]) ? slopes[1] : slope_between(slopes[1], slopes[2]);
    double since_s = time_s - paths->time_s[samples[1]];
    double t = since_s / (paths->time_s[samples[2]] - paths->time_s[samples[1]]);
    double bend = (start_slope - slopes[1]) * (1 - t) - (end_slope - slopes[1]) * t;
    return values[samples[1]] + since_s * (slopes[1] + (1 - t) * bend);
}

static float share_of(double value, double from, double to)
{
    return (float)fmin(fmax((value - from) / (to - from), -1e6), 1e6);
}

/* Returns false once the person has gone for good. */
static bool follow(struct paths_feed *feed, struct cursor *cursor, double time_s, struct positions *out)
{
    const struct paths *paths = &feed->paths;
    const struct person *person = &paths->people[cursor->person];
    const uint32_t *order = paths->order + person->first;
    while (cursor->next < person->count && paths->time_s[order[cursor->next]] <= time_s)
        cursor->next++;
    uint32_t next = cursor->next;
    uint32_t last = order[next - 1];
    double x = paths->x[last];
    double y = paths->y[last];
    if (next < person->count && paths->time_s[order[next]] - paths->time_s[last] <= feed->max_gap_s) {
        const uint32_t samples[] = {order[next >= 2 ? next - 2 : 0], last, order[next],
                                    order[next + (next + 1 < person->count)]};
        x = interpolate(feed, paths->x, samples, time_s);
        y = interpolate(feed, paths->y, samples, time_s);
    } else if (time_s - paths->time_s[last] > feed->stay_s) {
        return next < person->count;
    }
    positions_add(
        out, feed->ids[cursor->person],
        (vec2){share_of(x, feed->plane.x0, feed->plane.x1), share_of(y, feed->plane.y0, feed->plane.y1)});
    return true;
}

static double time_in_log(struct paths_feed *feed, double played_s)
{
    while (feed->skips_passed < feed->skip_count && feed->skips[feed->skips_passed].played_s <= played_s)
        feed->skips_passed++;
    if (feed->skips_passed == 0)
        return feed->paths.extent_s.min + played_s;
    const struct skip *skip = &feed->skips[feed->skips_passed - 1];
    return skip->resume_s + (played_s - skip->played_s);
}

static void look(struct feed *base, double time_s, struct positions *out)
{
    struct paths_feed *feed = (struct paths_feed *)base;
    const struct paths *paths = &feed->paths;
    if (time_s < feed->last_s)
        feed->arrived = feed->active_count = feed->skips_passed = 0;
    feed->last_s = time_s;
    time_s = time_in_log(feed, time_s);
    while (feed->arrived < paths->person_count && time_of(paths, feed->arrivals[feed->arrived], 0) <= time_s)
        feed->active[feed->active_count++] = (struct cursor){feed->arrivals[feed->arrived++], 1};
    size_t kept = 0;
    for (size_t i = 0; i < feed->active_count; i++)
        if (follow(feed, &feed->active[i], time_s, out))
            feed->active[kept++] = feed->active[i];
    feed->active_count = kept;
}

static void destroy(struct feed *base)
{
    struct paths_feed *feed = (struct paths_feed *)base;
    paths_free(&feed->paths);
    free(feed->ids);
    free(feed->arrivals);
    free(feed->active);
    free(feed->skips);
    free(feed);
}

static uint32_t *list_arrivals(const struct paths *paths)
{
    uint32_t *arrivals = memory_zeroed(paths->person_count, sizeof *arrivals);
    size_t count = 0;
    for (size_t i = 0; i < paths->count; i++) {
        uint32_t person = paths->person[paths->by_time[i]];
        if (paths->order[paths->people[person].first] == paths->by_time[i])
            arrivals[count++] = person;
    }
    return arrivals;
}

/* The log's own ids if they are all plain numbers that OSC can carry; otherwise 1, 2, 3 in order of
 * appearance. */
static int32_t *wire_ids(const struct paths *paths)
{
    int32_t *ids = memory_zeroed(paths->person_count, sizeof *ids);
    bool all_fit = true;
    for (size_t i = 0; i < paths->person_count && all_fit; i++) {
        const char *name = paths_name(paths, i);
        char *end;
        long long id = strtoll(name, &end, 10);
        all_fit = *end == '\0' && id >= 0 && id <= INT32_MAX && (name[0] > '0' || end == name + 1);
        ids[i] = (int32_t)(all_fit ? id : 0);
    }
    for (size_t i = 0; i < paths->person_count && !all_fit; i++)
        ids[i] = (int32_t)i + 1;
    return ids;
}

struct plane plane_around(const struct paths *paths, vec2 stage_px)
{
    struct extent x = paths->extent_x;
    struct extent y = paths->extent_y;
    double per_px = fmax((x.max - x.min) / (double)stage_px.x, (y.max - y.min) / (double)stage_px.y);
    if (per_px == 0)
        per_px = 1 + fabs(x.min) + fabs(y.min);
    double half_width = per_px * (double)stage_px.x / 2;
    double half_height = per_px * (double)stage_px.y / 2;
    return (struct plane){(x.min + x.max) / 2 - half_width, (y.min + y.max) / 2 - half_height,
                          (x.min + x.max) / 2 + half_width, (y.min + y.max) / 2 + half_height};
}

struct feed *feed_from_paths(struct paths paths, struct plane plane)
{
    struct paths_feed *feed = memory_zeroed(1, sizeof *feed);
    *feed = (struct paths_feed){
        .paths = paths,
        .plane = plane,
        .max_gap_s = paths_max_gap_s(paths.interval_s),
        .stay_s = fmin(fmax(paths.interval_s, MIN_STAY_S), MAX_STAY_S),
        .ids = wire_ids(&paths),
        .arrivals = list_arrivals(&paths),
        .active = memory_zeroed(paths.person_count, sizeof *feed->active),
    };
    feed->feed = (struct feed){paths.extent_s.max - paths.extent_s.min + feed->stay_s, look, destroy};
    return &feed->feed;
}

double feed_skip_empty(struct feed *base, double longest_s)
{
    struct paths_feed *feed = (struct paths_feed *)base;
    const struct paths *paths = &feed->paths;
    double kept_s = feed->stay_s + fmax(longest_s, MIN_EMPTY_S);
    struct skip last = {0, paths->extent_s.min};
    double skipped_s = 0;
    for (size_t i = 1; i < paths->count; i++) {
        double before_s = paths_time_at(paths, i - 1);
        double after_s = paths_time_at(paths, i);
        /* Somebody may be walking across a shorter gap. */
        if (after_s - before_s <= fmax(kept_s, feed->max_gap_s))
            continue;
        last = (struct skip){last.played_s + (before_s - last.resume_s) + kept_s, after_s};
        feed->skips = memory_reserve(feed->skips, &feed->skip_capacity, feed->skip_count + 1, sizeof last);
        feed->skips[feed->skip_count++] = last;
        skipped_s += after_s - before_s - kept_s;
    }
    base->duration_s = last.played_s + (paths->extent_s.max - last.resume_s) + feed->stay_s;
    return skipped_s;
}
