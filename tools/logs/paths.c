#include "tools/logs/paths.h"

#include "tools/logs/median.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS };

uint32_t paths_person(struct paths *paths, const char *id, size_t length)
{
    uint32_t person = names_add(&paths->names, id, length);
    paths->person_count = paths->names.count;
    return person;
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
    extent_widen(&paths->extent_s, time_s, i == 0);
    extent_widen(&paths->extent_x, x, i == 0);
    extent_widen(&paths->extent_y, y, i == 0);
}

/* An integer that sorts as the time does. */
static uint64_t sort_key(double time_s)
{
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t bits;
    memcpy(&bits, &time_s, sizeof bits);
    return time_s < 0 ? ~bits : bits | sign;
}

static void sort_by_digit(const struct paths *paths, const uint32_t *from, uint32_t *to, int shift)
{
    uint32_t next[DIGIT_VALUES + 1] = {0};
    for (size_t i = 0; i < paths->count; i++)
        next[(sort_key(paths->time_s[i]) >> shift) % DIGIT_VALUES + 1]++;
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
        next[digit] += next[digit - 1];
    for (size_t i = 0; i < paths->count; i++)
        to[next[(sort_key(paths->time_s[from[i]]) >> shift) % DIGIT_VALUES]++] = from[i];
}

/* A radix sort: linear whatever the order of the file, and stable. It borrows `order` as its second array. */
static void sort_by_time(struct paths *paths)
{
    bool is_sorted = true;
    for (uint32_t i = 0; i < paths->count; i++) {
        paths->by_time[i] = i;
        is_sorted &= i == 0 || paths->time_s[i - 1] <= paths->time_s[i];
    }
    for (int shift = 0; shift < 64 && !is_sorted; shift += 2 * DIGIT_BITS) {
        sort_by_digit(paths, paths->by_time, paths->order, shift);
        sort_by_digit(paths, paths->order, paths->by_time, shift + DIGIT_BITS);
    }
}

static void sort_by_person(struct paths *paths)
{
    paths->people = memory_zeroed(paths->person_count, sizeof *paths->people);
    for (size_t i = 0; i < paths->count; i++)
        paths->people[paths->person[i]].count++;
    uint32_t first = 0;
    for (struct person *person = paths->people; person < paths->people + paths->person_count; person++) {
        person->first = first;
        first += person->count;
        person->count = 0;
    }
    for (size_t i = 0; i < paths->count; i++) {
        struct person *person = &paths->people[paths->person[paths->by_time[i]]];
        paths->order[person->first + person->count++] = paths->by_time[i];
    }
}

static void measure_intervals(struct paths *paths)
{
    struct median intervals = {0};
    size_t looked_at = 0;
    size_t repeats = 0;
    for (size_t i = 1; i < paths->count; i += median_stride(paths->count), looked_at++) {
        uint32_t before = paths->order[i - 1];
        uint32_t after = paths->order[i];
        if (paths->person[before] != paths->person[after])
            continue;
        if (paths->time_s[after] > paths->time_s[before])
            median_add(&intervals, paths->time_s[after] - paths->time_s[before]);
        else
            repeats++;
    }
    paths->interval_s = median_of(&intervals);
    paths->repeated_share = repeats ? (double)repeats / (double)looked_at : 0;
}

void paths_finish(struct paths *paths)
{
    paths->by_time = memory_zeroed(paths->count, sizeof *paths->by_time);
    paths->order = memory_zeroed(paths->count, sizeof *paths->order);
    sort_by_time(paths);
    paths->id_count = paths->person_count;
    paths_identify(paths);
    sort_by_person(paths);
    measure_intervals(paths);
}

void paths_free(struct paths *paths)
{
    void *arrays[] = {paths->time_s, paths->x,       paths->y,    paths->person,
                      paths->people, paths->by_time, paths->order};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    names_free(&paths->names);
    *paths = (struct paths){0};
}
