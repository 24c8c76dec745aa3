#include "tools/logs/samples.h"

#include "server/record/replayer.h"

#include <stdlib.h>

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

/* A round is the samples of one time. Some trackers stamp each person separately; then it is those of one
 * interval, with nobody in it twice. */
struct rounds {
    double length_s;
    uint32_t number;
    uint32_t *last_seen; /* for each person, a round's number */
    size_t end, people;  /* of the present one */
};

static void next_round(struct rounds *rounds, const struct paths *paths)
{
    double start_s = paths_time_at(paths, rounds->end);
    rounds->number++;
    rounds->people = 0;
    for (; rounds->end < paths->count && paths_time_at(paths, rounds->end) - start_s <= rounds->length_s;
         rounds->end++) {
        uint32_t *seen = &rounds->last_seen[paths->person[paths->by_time[rounds->end]]];
        if (*seen == rounds->number && paths_time_at(paths, rounds->end) > start_s)
            break;
        rounds->people += *seen != rounds->number;
        *seen = rounds->number;
    }
}

static struct fix fix_of(const struct paths *paths, uint32_t i)
{
    return (struct fix){paths->time_s[i], paths->x[i], paths->y[i]};
}

static void each_of_paths(const struct paths *paths, sample_handler *take, void *context)
{
    struct rounds rounds = {is_staggered(paths) ? 0.99 * paths->interval_s : 0,
                            .last_seen = memory_zeroed(paths->person_count, sizeof(uint32_t))};
    uint32_t *taken = memory_zeroed(paths->person_count, sizeof *taken);
    bool goes_on = true;
    for (size_t rank = 0; rank < paths->count && goes_on; rank++) {
        if (rank == rounds.end)
            next_round(&rounds, paths);
        uint32_t person = paths->person[paths->by_time[rank]];
        const uint32_t *own = paths->order + paths->people[person].first + taken[person]++;
        bool is_first = taken[person] == 1;
        struct fix before = fix_of(paths, own[is_first ? 0 : -1]);
        goes_on = take(context, &(struct sample){fix_of(paths, *own), is_first ? NULL : &before,
                                                 person < paths->id_count ? paths_name(paths, person) : NULL,
                                                 person, rounds.people});
    }
    free(rounds.last_seen);
    free(taken);
}

static bool find_one(void *is_found, const struct sample *sample)
{
    *(bool *)is_found = true;
    return false;
}

bool samples_open(struct samples *samples, const char *path, const struct log_options *options,
                  struct error *error)
{
    if (!is_recording(path)) {
        *samples = (struct samples){0};
        samples->format = log_read(path, options, &samples->paths, error);
        return samples->format != NULL;
    }
    *samples = (struct samples){"recording", .recording = path, .from = options->from};
    bool is_found = false;
    bool ok = recorded_samples_each(samples, find_one, &is_found, error);
    samples->remarks = options->remarks;
    return ok && (is_found || error_set(error, "%s: there is no position in it that can be read", path));
}

void samples_each(struct samples *samples, sample_handler *take, void *context)
{
    struct error error;
    if (!samples->recording)
        each_of_paths(&samples->paths, take, context);
    else if (!recorded_samples_each(samples, take, context, &error) && samples->remarks)
        fprintf(samples->remarks, "%s\n", error.text);
    samples->remarks = NULL;
}

void samples_free(struct samples *samples)
{
    paths_free(&samples->paths);
}
