#include "tools/bench/bench.h"

#include <stdlib.h>
#include <time.h>

int64_t processor_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, compare);
    return values[(size_t)(share * (double)(count - 1) + 0.5)];
}

void race(struct contender *contenders, size_t count, int rounds, void (*prepare)(void *context),
          void *context)
{
    size_t n = (size_t)rounds;
    double *times = memory_zeroed(count * n, sizeof *times);
    for (size_t round = 0; round < n; round++) {
        if (prepare)
            prepare(context);
        for (size_t i = 0; i < count; i++) {
            int64_t start_ns = processor_ns();
            contenders[i].run(contenders[i].context);
            times[i * n + round] = (double)(processor_ns() - start_ns);
        }
    }
    for (size_t i = 0; i < count; i++)
        contenders[i].median_ns = percentile(times + i * n, n, 0.5);
    free(times);
}
