#include "tools/logs/velocities.h"

#include "proto/base/memory.h"
#include "tools/logs/median.h"

#include <math.h>
#include <stdlib.h>

struct motion {
    double value[ETH_COLUMNS];
    const struct motion *before; /* the same person's row before, or NULL */
};

static bool read_motion(const struct cells *row, char decimal_mark, struct motion *motion)
{
    for (size_t i = 0; i < ETH_COLUMNS; i++)
        if (i >= row->count || !cell_to_number(row->items[i], decimal_mark, &motion->value[i]))
            return false;
    return true;
}

static size_t read_motions(const struct survey *survey, char decimal_mark, struct motion *motions)
{
    size_t count = 0;
    struct cells row;
    for (size_t line = survey->first_row; line < survey->count; line++) {
        struct motion *motion = &motions[count];
        if (!cells_split_row(survey->separator, survey->lines[line], &row) ||
            !read_motion(&row, decimal_mark, motion))
            continue;
        for (size_t i = count++; i > 0 && !motion->before; i--)
            if (motions[i - 1].value[ETH_ID] == motion->value[ETH_ID])
                motion->before = &motions[i - 1];
    }
    return count;
}

/* ETH's velocity at a row is the step from the row before to the row after. NaN if the person stands still,
 * and 0 if the velocity points elsewhere. */
static double rate_between(const double *first, const double *middle, const double *last)
{
    const double min_cosine = 0.9;
    double x_per_round = (last[ETH_X] - first[ETH_X]) / (last[ETH_ROUND] - first[ETH_ROUND]);
    double y_per_round = (last[ETH_Y] - first[ETH_Y]) / (last[ETH_ROUND] - first[ETH_ROUND]);
    double per_round = hypot(x_per_round, y_per_round);
    double per_s = hypot(middle[ETH_VX], middle[ETH_VY]);
    double cosine = (x_per_round * middle[ETH_VX] + y_per_round * middle[ETH_VY]) / (per_round * per_s);
    if (isnan(cosine))
        return cosine;
    return cosine > min_cosine ? per_s / per_round : 0;
}

/* Velocities that were rounded, or worked out otherwise, miss by a little, and most rates are whole. */
static double tidied(double rate)
{
    return fabs(rate - round(rate)) < 0.02 * rate ? round(rate) : rate;
}

double velocities_round_rate(const struct survey *survey, char decimal_mark)
{
    struct motion *motions = memory_zeroed(survey->count, sizeof *motions);
    size_t count = read_motions(survey, decimal_mark, motions);
    struct median rates = {0};
    size_t astray = 0;
    for (const struct motion *last = motions; last < motions + count; last++) {
        const struct motion *middle = last->before;
        if (!middle || !middle->before)
            continue;
        double rate = rate_between(middle->before->value, middle->value, last->value);
        astray += rate == 0;
        if (isnormal(rate))
            median_add(&rates, rate);
    }
    free(motions);
    return rates.offered > 2 * astray ? tidied(median_of(&rates)) : 0;
}
