#include "tools/logs/median.h"

#include <stdlib.h>

static int compare_numbers(const void *a, const void *b)
{
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

void median_add(struct median *median, double value)
{
    if (median->offered++ % ((size_t)1 << median->thinnings) != 0)
        return;
    if (median->count == MAX_MEDIAN_VALUES) {
        median->count /= 2;
        median->thinnings++;
        for (size_t i = 0; i < median->count; i++)
            median->values[i] = median->values[2 * i];
    }
    median->values[median->count++] = value;
}

double median_of(struct median *median)
{
    qsort(median->values, median->count, sizeof *median->values, compare_numbers);
    return median->values[median->count / 2];
}
