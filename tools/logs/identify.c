/* The part of finishing paths that joins positions without ids into people, round by round.
 *
 * A log's units are unknown, so distances are shares of its longer side, and the reach comes from its own
 * steps. */
#include "proto/base/matching.h"
#include "tools/logs/median.h"
#include "tools/logs/paths.h"

#include <stdio.h>

/* Messages that are sent one after the other, and stamped as they arrive, are still one round. */
static const double BURST_S = 0.0005;
static const double MIN_REACH = 0.08;
static const double REACH_STEPS = 3;
/* A detector misses people for a round or two. */
static const double MIN_MEMORY_S = 1;
static const double MEMORY_ROUNDS = 2.5;

/* Places are an array of their own, as match_nearest() takes them. */
struct round {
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

/* Those of the last round come first, then those who were missed in it. */
struct gathering {
    struct followed people[MAX_MATCHED];
    size_t count, seen_count;
};

struct matcher {
    struct paths *paths;
    float reach;
    double memory_s;
    size_t last_number;
    struct gathering gatherings[2]; /* before and after a round, in turn */
};

/* Takes the samples without ids from *rank to the end of their round, or as many as can be matched. */
static void take_round(const struct paths *paths, size_t *rank, struct round *round)
{
    double side = fmax(paths->extent_x.max - paths->extent_x.min, paths->extent_y.max - paths->extent_y.min);
    side = side > 0 ? side : 1;
    round->count = 0;
    round->time_s = paths_time_at(paths, *rank);
    for (; *rank < paths->count && round->count < MAX_MATCHED &&
           paths_time_at(paths, *rank) - round->time_s <= BURST_S;
         ++*rank) {
        uint32_t sample = paths->by_time[*rank];
        if (paths->person[sample] != SOMEBODY)
            continue;
        round->at[round->count] = (vec2){(float)((paths->x[sample] - paths->extent_x.min) / side),
                                         (float)((paths->y[sample] - paths->extent_y.min) / side)};
        round->samples[round->count++] = sample;
    }
}

static void measure_steps(struct matcher *matcher)
{
    const struct paths *paths = matcher->paths;
    struct median steps = {0};
    struct median intervals = {0};
    struct round before;
    struct round after;
    for (size_t start = 0; start < paths->count; start += median_stride(paths->count)) {
        size_t rank = start;
        take_round(paths, &rank, &before);
        if (before.count == 0 || rank == paths->count)
            continue;
        take_round(paths, &rank, &after);
        float step = INFINITY;
        for (size_t i = 0; i < after.count; i++)
            step = lesser(step, vec2_distance(before.at[0], after.at[i]));
        if (after.count > 0 && after.time_s > before.time_s) {
            median_add(&steps, (double)step);
            median_add(&intervals, after.time_s - before.time_s);
        }
    }
    matcher->reach = (float)fmax(MIN_REACH, REACH_STEPS * median_of(&steps));
    matcher->memory_s = fmax(MIN_MEMORY_S, MEMORY_ROUNDS * median_of(&intervals));
}

/* Matches those of the round who are still unmatched with the gathering's people from `first` to `end`. */
static void match_rest(const struct matcher *matcher, const struct gathering *gathering, size_t first,
                       size_t end, const struct round *round, int *match)
{
    vec2 expected[MAX_MATCHED];
    vec2 rest[MAX_MATCHED];
    int found[MAX_MATCHED];
    size_t rest_count = 0;
    for (size_t i = 0; i < round->count; i++)
        if (match[i] == UNMATCHED)
            rest[rest_count++] = round->at[i];
    if (rest_count == 0 || first >= end)
        return;
    for (size_t i = first; i < end; i++)
        expected[i - first] = gathering->people[i].expected;
    match_nearest(expected, end - first, rest, rest_count, matcher->reach, found);
    for (size_t i = round->count; i-- > 0 && rest_count > 0;)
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

static void follow(struct matcher *matcher, const struct round *round, struct gathering *before,
                   struct gathering *after)
{
    int match[MAX_MATCHED];
    bool is_found[MAX_MATCHED] = {0};
    for (size_t i = 0; i < round->count; i++)
        match[i] = UNMATCHED;
    forget_before(before, round->time_s - matcher->memory_s);
    /* In two passes, so that a false detection, long gone, does not take over somebody who walks past it. */
    match_rest(matcher, before, 0, before->seen_count, round, match);
    match_rest(matcher, before, before->seen_count, before->count, round, match);

    for (size_t i = 0; i < round->count; i++) {
        struct followed now = {.at = round->at[i], .expected = round->at[i], .seen_s = round->time_s};
        if (match[i] == UNMATCHED) {
            now.person = add_newcomer(matcher);
        } else {
            now.person = before->people[match[i]].person;
            /* Part of the last step again, which keeps two people apart as they cross. */
            now.expected = vec2_add_scaled(now.at, vec2_sub(now.at, before->people[match[i]].at), 0.6f);
            is_found[match[i]] = true;
        }
        matcher->paths->person[round->samples[i]] = now.person;
        after->people[i] = now;
    }
    after->count = after->seen_count = round->count;
    for (size_t i = 0; i < before->count && after->count < MAX_MATCHED; i++)
        if (!is_found[i])
            after->people[after->count++] = before->people[i];
}

/* Past the limit of a round, each position is a person of its own. */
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
    struct round round;
    for (size_t rank = 0, turn = 0; rank < paths->count; turn = 1 - turn) {
        take_round(paths, &rank, &round);
        follow(&matcher, &round, &matcher.gatherings[turn], &matcher.gatherings[1 - turn]);
        pass_over_rest(&matcher, &rank, round.time_s);
    }
}
