#include "proto/stream/motion.h"

#include "proto/stream/packing.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    size_t offset;
    float units;
} KINDS[COLUMN_KINDS] = {
    {offsetof(struct points, x), UNITS_PER_PX},
    {offsetof(struct points, y), UNITS_PER_PX},
    {offsetof(struct points, level), UNITS_PER_LEVEL},
    {offsetof(struct points, angle), UNITS_PER_TURN},
    {offsetof(struct points, size), UNITS_PER_SCALE},
    {offsetof(struct points, red), UNITS_PER_LEVEL},
    {offsetof(struct points, green), UNITS_PER_LEVEL},
    {offsetof(struct points, blue), UNITS_PER_LEVEL},
    {offsetof(struct points, frame), 1},
    {offsetof(struct points, value), UNITS_PER_VALUE},
};

static const float *values_of(const struct points *points, size_t kind)
{
    return *(const float *const *)((const char *)points + KINDS[kind].offset);
}

unsigned points_columns(const struct points *points)
{
    unsigned columns = 0;
    for (size_t kind = 0; kind < COLUMN_KINDS; kind++)
        columns |= values_of(points, kind) ? 1U << kind : 0;
    return columns;
}

struct motion motion_make(struct arena *arena, uint32_t capacity, unsigned columns)
{
    struct motion motion = {capacity, capacity};
    size_t room = (size_t)capacity + GROUP_SIZE;
    for (size_t kind = 0; kind < COLUMN_KINDS; kind++)
        if (columns >> kind & 1)
            motion.columns[kind] = (struct column){arena_array(arena, room, sizeof(uint32_t)),
                                                   arena_array(arena, room, sizeof(uint32_t))};
    return motion;
}

void motion_restart(struct motion *motion, const struct points *points)
{
    motion->count = points->count;
    for (size_t kind = 0; kind < COLUMN_KINDS; kind++) {
        struct column column = motion->columns[kind];
        const float *values = values_of(points, kind);
        for (size_t i = 0; column.value && i < points->count; i++) {
            column.value[i] = motion_quantise(values[i], KINDS[kind].units);
            column.step[i] = 0;
        }
    }
}

static void clear(uint32_t *numbers, size_t from, size_t to)
{
    if (from < to)
        memset(numbers + from, 0, (to - from) * sizeof *numbers);
}

static inline void advance(uint32_t *restrict value, uint32_t *restrict step, const float *restrict values,
                           size_t count, float units, uint32_t *restrict change)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t new_step = motion_quantise(values[i], units) - value[i];
        change[i] = new_step - step[i];
        step[i] = new_step;
        value[i] += new_step;
    }
}

static void column_write_change(struct column column, size_t count, const float *values, float units,
                                struct buffer *out)
{
    struct packer packer = {.out = out};
    size_t first = 0;
    for (; first + GROUP_SIZE <= count; first += GROUP_SIZE) {
        uint32_t change[GROUP_SIZE];
        advance(column.value + first, column.step + first, values + first, GROUP_SIZE, units, change);
        packer_put(&packer, change);
    }
    if (first < count) {
        uint32_t change[GROUP_SIZE] = {0};
        advance(column.value + first, column.step + first, values + first, count - first, units, change);
        packer_put(&packer, change);
    }
    packer_finish(&packer);
}

void motion_write_change(struct motion *motion, const struct points *points, struct buffer *out)
{
    for (size_t kind = 0; kind < COLUMN_KINDS; kind++) {
        struct column column = motion->columns[kind];
        if (!column.value)
            continue;
        clear(column.value, motion->count, points->count);
        clear(column.step, motion->count, points->count);
        column_write_change(column, points->count, values_of(points, kind), KINDS[kind].units, out);
        clear(column.step, motion->count, points->count);
    }
    motion->count = points->count;
}

enum { SEARCHED_PLACES = 24, SURE_UNITS = UNITS_PER_PX, FARTHEST_UNITS = 64 * UNITS_PER_PX, NEWCOMER = -1 };

/* How far the old point would have come out from where the new one is. */
static float miss(const struct motion *motion, int64_t old, vec2 units)
{
    return old < 0 || old >= motion->count ? INFINITY
                                           : fabsf(column_at(&motion->x, (size_t)old, -1) - units.x) +
                                                 fabsf(column_at(&motion->y, (size_t)old, -1) - units.y);
}

/* Lists mostly keep their order, so the one after the last match is likeliest. */
static int64_t find_old(const struct motion *motion, int64_t likeliest, vec2 units)
{
    int64_t best = likeliest;
    float least = miss(motion, likeliest, units) / 4;
    for (int64_t old = likeliest - SEARCHED_PLACES;
         old <= likeliest + SEARCHED_PLACES && least > SURE_UNITS / 4.0f; old++) {
        float own = miss(motion, old, units);
        best = own < least ? old : best;
        least = lesser(least, own);
    }
    return miss(motion, best, units) <= FARTHEST_UNITS ? best : NEWCOMER;
}

bool motion_follow_shuffle(struct motion *motion, const struct points *points)
{
    int64_t *old = memory_zeroed(points->count + 1, sizeof *old);
    bool is_shuffled = false;
    for (int64_t i = 0, likeliest = 0; i < points->count; i++) {
        old[i] = find_old(motion, likeliest, vec2_scale((vec2){points->x[i], points->y[i]}, UNITS_PER_PX));
        likeliest = (old[i] == NEWCOMER ? likeliest : old[i]) + 1;
        is_shuffled |= old[i] != (i < motion->count ? i : NEWCOMER);
    }
    for (size_t kind = 0; kind < COLUMN_KINDS && is_shuffled; kind++) {
        struct column column = motion->columns[kind];
        const float *values = values_of(points, kind);
        for (size_t i = 0; column.value && i < points->count; i++)
            column.step[i] =
                old[i] == NEWCOMER ? 0 : motion_quantise(values[i], KINDS[kind].units) - column.value[old[i]];
        for (size_t i = 0; column.value && i < points->count; i++)
            column.value[i] = motion_quantise(values[i], KINDS[kind].units);
    }
    motion->count = is_shuffled ? points->count : motion->count;
    free(old);
    return is_shuffled;
}

void motion_write_key(const struct motion *motion, struct buffer *out)
{
    for (const struct column *column = motion->columns; column < motion->columns + COLUMN_KINDS; column++) {
        if (column->value) {
            pack_differences(out, column->value, motion->count);
            pack_differences(out, column->step, motion->count);
        }
    }
}

static void column_read_change(struct column column, size_t count, struct reader *in)
{
    struct unpacker unpacker = {.in = in};
    for (size_t first = 0; first < count; first += GROUP_SIZE) {
        uint32_t change[GROUP_SIZE];
        unpacker_get(&unpacker, change);
        for (size_t i = 0; i < GROUP_SIZE; i++) {
            column.step[first + i] += change[i];
            column.value[first + i] += column.step[first + i];
        }
    }
}

void motion_read_change(struct motion *motion, uint32_t count, struct reader *in)
{
    for (struct column *column = motion->columns; column < motion->columns + COLUMN_KINDS; column++) {
        if (!column->value)
            continue;
        clear(column->value, motion->count, count);
        clear(column->step, motion->count, count);
        column_read_change(*column, count, in);
        clear(column->step, motion->count, count);
    }
    motion->count = count;
}

void motion_read_key(struct motion *motion, uint32_t count, struct reader *in)
{
    motion->count = count;
    for (struct column *column = motion->columns; column < motion->columns + COLUMN_KINDS; column++) {
        if (column->value) {
            unpack_differences(in, column->value, count);
            unpack_differences(in, column->step, count);
        }
    }
}
