#include "tools/logs/paths.h"

#include "proto/base/random.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_INTERVALS_MEASURED = 10000 };

static uint32_t *find_bucket(const struct paths *paths, const char *id, size_t length)
{
    for (size_t i = hash_bytes(0, id, length);; i++) {
        uint32_t *bucket = &paths->buckets[i & (paths->bucket_count - 1)];
        const char *name = *bucket ? paths_name(paths, *bucket - 1) : NULL;
        if (!name || (strncmp(name, id, length) == 0 && name[length] == '\0'))
            return bucket;
    }
}

static void grow_buckets(struct paths *paths)
{
    free(paths->buckets);
    paths->bucket_count = paths->bucket_count ? 2 * paths->bucket_count : 256;
    paths->buckets = memory_zeroed(paths->bucket_count, sizeof *paths->buckets);
    for (uint32_t i = 0; i < paths->person_count; i++)
        *find_bucket(paths, paths_name(paths, i), strlen(paths_name(paths, i))) = i + 1;
}

uint32_t paths_person(struct paths *paths, const char *id, size_t length)
{
    if (2 * paths->person_count >= paths->bucket_count)
        grow_buckets(paths);
    length = strnlen(id, length);
    uint32_t *bucket = find_bucket(paths, id, length);
    if (!*bucket) {
        paths->people = memory_reserve(paths->people, &paths->person_capacity, paths->person_count + 1,
                                       sizeof *paths->people);
        paths->people[paths->person_count] = (struct person){.name = paths->names.size};
        buffer_bytes(&paths->names, id, length);
        buffer_u8(&paths->names, '\0');
        *bucket = (uint32_t)++paths->person_count;
    }
    return *bucket - 1;
}

static void widen(struct extent *extent, double value, bool is_first)
{
    if (is_first || value < extent->min)
        extent->min = value;
    if (is_first || value > extent->max)
        extent->max = value;
}

void paths_add(struct paths *paths, uint32_t person, double time_s, double x, double y)
{
    if (paths->count == paths->capacity) {
        paths->capacity = 2 * paths->capacity + 1024;
        paths->time_s = memory_resize(paths->time_s, paths->capacity, sizeof(double));
        paths->x = memory_resize(paths->x, paths->capacity, sizeof(double));
        paths->y = memory_resize(paths->y, paths->capacity, sizeof(double));
        paths->person = memory_resize(paths->person, paths->capacity, sizeof(uint32_t));
    }
    size_t i = paths->count++;
    paths->time_s[i] = time_s;
    paths->x[i] = x;
    paths->y[i] = y;
    paths->person[i] = person;
    paths->people[person].count++;
    widen(&paths->extent_s, time_s, i == 0);
    widen(&paths->extent_x, x, i == 0);
    widen(&paths->extent_y, y, i == 0);
}

static int compare_samples(const void *a, const void *b, void *times)
{
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    const double *time_s = times;
    if (time_s[left] != time_s[right])
        return time_s[left] < time_s[right] ? -1 : 1;
    return (left > right) - (left < right);
}

/* A log is nearly always in order already, and then this is linear. */
static void sort_by_time(const struct paths *paths, uint32_t *samples, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (paths->time_s[samples[i]] < paths->time_s[samples[i - 1]]) {
            qsort_r(samples, count, sizeof *samples, compare_samples, paths->time_s);
            return;
        }
    }
}

static int compare_numbers(const void *a, const void *b)
{
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median_interval(const struct paths *paths)
{
    double *intervals = memory_zeroed(MAX_INTERVALS_MEASURED, sizeof *intervals);
    size_t count = 0;
    for (size_t i = 1; i < paths->count; i += paths->count / MAX_INTERVALS_MEASURED + 1) {
        uint32_t before = paths->order[i - 1];
        uint32_t after = paths->order[i];
        if (paths->person[before] == paths->person[after] && paths->time_s[after] > paths->time_s[before])
            intervals[count++] = paths->time_s[after] - paths->time_s[before];
    }
    qsort(intervals, count, sizeof *intervals, compare_numbers);
    double median = intervals[count / 2];
    free(intervals);
    return median;
}

void paths_finish(struct paths *paths)
{
    uint32_t first = 0;
    for (size_t i = 0; i < paths->person_count; i++) {
        struct person *person = &paths->people[i];
        person->first = first;
        first += person->count;
        person->count = 0;
    }
    paths->order = memory_zeroed(paths->count, sizeof *paths->order);
    for (uint32_t i = 0; i < paths->count; i++) {
        struct person *person = &paths->people[paths->person[i]];
        paths->order[person->first + person->count++] = i;
    }
    for (size_t i = 0; i < paths->person_count; i++)
        sort_by_time(paths, paths->order + paths->people[i].first, paths->people[i].count);
    paths->interval_s = median_interval(paths);
}

void paths_free(struct paths *paths)
{
    void *arrays[] = {paths->time_s, paths->x,       paths->y,    paths->person,
                      paths->people, paths->buckets, paths->order};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    buffer_free(&paths->names);
    *paths = (struct paths){0};
}
