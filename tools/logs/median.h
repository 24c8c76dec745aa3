/* The usual value among many, from a few of them. A zeroed one is empty. */
#pragma once

#include <stddef.h>

enum { MAX_MEDIAN_VALUES = 2000 };

struct median {
    double values[MAX_MEDIAN_VALUES];
    size_t count;
    size_t offered; /* in all; one in every 2^thinnings is kept */
    unsigned thinnings;
};

/* The step that spreads the values taken evenly over `count`. */
static inline size_t median_stride(size_t count)
{
    return count / MAX_MEDIAN_VALUES + 1;
}

/* Of more values than it has room for, it keeps an even spread. */
void median_add(struct median *median, double value);
/* 0 if there are no values. */
double median_of(struct median *median);
