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
    if (median->count < MAX_MEDIAN_VALUES)
        median->values[median->count++] = value;
}

double median_of(struct median *median)
{
    qsort(median->values, median->count, sizeof *median->values, compare_numbers);
    return median->values[median->count / 2];
}
