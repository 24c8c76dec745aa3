#include "tools/analysis/summary.h"

#include "tools/logs/median.h"

#include <stdlib.h>

struct summing {
    struct summary summary;
    struct tally tally;
    size_t company; /* as last tallied */
    struct median intervals, stays;
    double *stays_s; /* so far, for each seat; negative if nobody has had it */
    size_t seat_count, seat_capacity;
};

static void end_stay(struct summing *summing, size_t seat)
{
    if (summing->stays_s[seat] >= 0)
        median_add(&summing->stays, summing->stays_s[seat]);
}

static void take_arrival(struct summing *summing, const struct sample *sample)
{
    summing->stays_s =
        memory_reserve(summing->stays_s, &summing->seat_capacity, sample->seat + 1, sizeof(double));
    while (summing->seat_count <= sample->seat)
        summing->stays_s[summing->seat_count++] = -1;
    end_stay(summing, sample->seat);
    summing->stays_s[sample->seat] = 0;
    summing->summary.ids += sample->id != NULL;
    summing->summary.unnamed_people += sample->id == NULL;
}

static void take_step(struct summing *summing, const struct sample *sample)
{
    double step_s = sample->at.time_s - sample->before->time_s;
    if (step_s > 0)
        median_add(&summing->intervals, step_s);
    summing->stays_s[sample->seat] += step_s;
    summing->summary.walked += hypot(sample->at.x - sample->before->x, sample->at.y - sample->before->y);
}

static bool take(void *context, const struct sample *sample)
{
    struct summing *summing = context;
    struct summary *summary = &summing->summary;
    bool is_first = summary->samples++ == 0;
    bool is_news = sample->at.time_s > summary->time_s.max || sample->company != summing->company;
    extent_widen(&summary->time_s, sample->at.time_s, is_first);
    extent_widen(&summary->x, sample->at.x, is_first);
    extent_widen(&summary->y, sample->at.y, is_first);
    if (is_news)
        tally_add(&summing->tally, sample->at.time_s - summary->time_s.min, sample->company);
    summing->company = sample->company;
    (sample->before ? take_step : take_arrival)(summing, sample);
    return true;
}

struct summary summary_of(struct samples *samples)
{
    struct summing summing = {0};
    samples_each(samples, take, &summing);
    for (size_t seat = 0; seat < summing.seat_count; seat++)
        end_stay(&summing, seat);
    free(summing.stays_s);
    summing.summary.interval_s = median_of(&summing.intervals);
    summing.summary.stay_s = median_of(&summing.stays);
    summing.summary.occupancy = tally_result(&summing.tally, summing.summary.interval_s);
    return summing.summary;
}
