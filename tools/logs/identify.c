/* The part of finishing paths that joins positions without ids into people, frame by frame.
 *
 * A log's units are unknown, so distances are shares of its longer side, and the reach comes from its own
 * steps. */
#include "proto/base/matching.h"
#include "tools/logs/median.h"
#include "tools/logs/paths.h"

#include <stdio.h>

/* Messages that are sent one after the other, and stamped as they arrive, are still one frame. */
static const double BURST_S = 0.0005;
static const double MIN_REACH = 0.08;
static const double REACH_STEPS = 3;
/* A detector misses people for a frame or two. */
static const double MIN_MEMORY_S = 1;
static const double MEMORY_FRAMES = 2.5;

/* Places are an array of their own, as match_nearest() takes them. */
struct frame {
    vec2 at[MAX_MATCHED];
    uint32_t samples[MAX_MATCHED];
    size_t count;
    double time_s;
};

struct followed {
    uint32_t person;
    vec2 at, expected;
    double seen_s;
};

/* Those of the last frame come first, then those who were missed in it. */
struct gathering {
    struct followed people[MAX_MATCHED];
    size_t count, seen_count;
};

struct matcher {
    struct paths *paths;
    float reach;
    double memory_s;
    size_t last_number;
    struct gathering gatherings[2]; /* before and after a frame, in turn */
};

/* Takes the samples without ids from *rank to the end of their frame, or as many as can be matched. */
static void take_frame(const struct paths *paths, size_t *rank, struct frame *frame)
{
    double side = fmax(paths->extent_x.max - paths->extent_x.min, paths->extent_y.max - paths->extent_y.min);
    side = side > 0 ? side : 1;
    frame->count = 0;
    frame->time_s = paths_time_at(paths, *rank);
    for (; *rank < paths->count && frame->count < MAX_MATCHED &&
           paths_time_at(paths, *rank) - frame->time_s <= BURST_S;
         ++*rank) {
        uint32_t sample = paths->by_time[*rank];
        if (paths->person[sample] != SOMEBODY)
            continue;
        frame->at[frame->count] = (vec2){(float)((paths->x[sample] - paths->extent_x.min) / side),
                                         (float)((paths->y[sample] - paths->extent_y.min) / side)};
        frame->samples[frame->count++] = sample;
    }
}

static void measure_steps(struct matcher *matcher)
{
    const struct paths *paths = matcher->paths;
    struct median steps = {0};
    struct median intervals = {0};
    struct frame before;
    struct frame after;
    for (size_t start = 0; start < paths->count; start += median_stride(paths->count)) {
        size_t rank = start;
        take_frame(paths, &rank, &before);
        if (before.count == 0 || rank == paths->count)
            continue;
        take_frame(paths, &rank, &after);
        float step = INFINITY;
        for (size_t i = 0; i < after.count; i++)
            step = lesser(step, vec2_distance(before.at[0], after.at[i]));
        if (after.count > 0 && after.time_s > before.time_s) {
            median_add(&steps, (double)step);
            median_add(&intervals, after.time_s - before.time_s);
        }
    }
    matcher->reach = (float)fmax(MIN_REACH, REACH_STEPS * median_of(&steps));
    matcher->memory_s = fmax(MIN_MEMORY_S, MEMORY_FRAMES * median_of(&intervals));
}

/* Matches those of the frame who are still unmatched with the gathering's people from `first` to `end`. */
static void match_rest(const struct matcher *matcher, const struct gathering *gathering, size_t first,
                       size_t end, const struct frame *frame, int *match)
{
    vec2 expected[MAX_MATCHED];
    vec2 rest[MAX_MATCHED];
    int found[MAX_MATCHED];
    size_t rest_count = 0;
    for (size_t i = 0; i < frame->count; i++)
        if (match[i] == UNMATCHED)
            rest[rest_count++] = frame->at[i];
    if (rest_count == 0 || first >= end)
        return;
    for (size_t i = first; i < end; i++)
        expected[i - first] = gathering->people[i].expected;
    match_nearest(expected, end - first, rest, rest_count, matcher->reach, found);
    for (size_t i = frame->count; i-- > 0 && rest_count > 0;)
        if (match[i] == UNMATCHED && found[--rest_count] != UNMATCHED)
            match[i] = (int)first + found[rest_count];
}

/* Takes a number that the log has not used as an id. */
static uint32_t add_newcomer(struct matcher *matcher)
{
    size_t known = matcher->paths->person_count;
    while (matcher->paths->person_count == known) {
        char id[32];
        paths_person(matcher->paths, id, (size_t)snprintf(id, sizeof id, "%zu", ++matcher->last_number));
    }
    return (uint32_t)known;
}

/* The longest unseen come last. */
static void forget_before(struct gathering *gathering, double time_s)
{
    while (gathering->count > 0 && gathering->people[gathering->count - 1].seen_s < time_s)
        gathering->count--;
    gathering->seen_count =
        gathering->seen_count < gathering->count ? gathering->seen_count : gathering->count;
}

static void follow(struct matcher *matcher, const struct frame *frame, struct gathering *before,
                   struct gathering *after)
{
    int match[MAX_MATCHED];
    bool is_found[MAX_MATCHED] = {0};
    for (size_t i = 0; i < frame->count; i++)
        match[i] = UNMATCHED;
    forget_before(before, frame->time_s - matcher->memory_s);
    /* In two rounds, so that a false detection, long gone, does not take over somebody who walks past it. */
    match_rest(matcher, before, 0, before->seen_count, frame, match);
    match_rest(matcher, before, before->seen_count, before->count, frame, match);

    for (size_t i = 0; i < frame->count; i++) {
        struct followed now = {.at = frame->at[i], .expected = frame->at[i], .seen_s = frame->time_s};
        if (match[i] == UNMATCHED) {
            now.person = add_newcomer(matcher);
        } else {
            now.person = before->people[match[i]].person;
            /* Part of the last step again, which keeps two people apart as they cross. */
            now.expected = vec2_add_scaled(now.at, vec2_sub(now.at, before->people[match[i]].at), 0.6f);
            is_found[match[i]] = true;
        }
        matcher->paths->person[frame->samples[i]] = now.person;
        after->people[i] = now;
    }
    after->count = after->seen_count = frame->count;
    for (size_t i = 0; i < before->count && after->count < MAX_MATCHED; i++)
        if (!is_found[i])
            after->people[after->count++] = before->people[i];
}

/* Past the limit of a frame, each position is a person of its own. */
static void pass_over_rest(struct matcher *matcher, size_t *rank, double time_s)
{
    struct paths *paths = matcher->paths;
    for (; *rank < paths->count && paths_time_at(paths, *rank) - time_s <= BURST_S; ++*rank)
        if (paths->person[paths->by_time[*rank]] == SOMEBODY)
            paths->person[paths->by_time[*rank]] = add_newcomer(matcher);
}

void paths_identify(struct paths *paths)
{
    size_t first = 0;
    while (first < paths->count && paths->person[first] != SOMEBODY)
        first++;
    if (first == paths->count)
        return;

    struct matcher matcher = {paths};
    measure_steps(&matcher);
    struct frame frame;
    for (size_t rank = 0, turn = 0; rank < paths->count; turn = 1 - turn) {
        take_frame(paths, &rank, &frame);
        follow(&matcher, &frame, &matcher.gatherings[turn], &matcher.gatherings[1 - turn]);
        pass_over_rest(&matcher, &rank, frame.time_s);
    }
}
