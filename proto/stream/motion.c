#include "proto/stream/motion.h"

#include "proto/stream/packing.h"

static struct column column_make(struct arena *arena, size_t count)
{
    size_t room = count + GROUP_SIZE;
    return (struct column){arena_array(arena, room, sizeof(uint32_t)),
                           arena_array(arena, room, sizeof(uint32_t))};
}

struct motion motion_make(struct arena *arena, uint32_t count, bool has_level)
{
    struct motion motion = {.count = count, .x = column_make(arena, count), .y = column_make(arena, count)};
    if (has_level)
        motion.level = column_make(arena, count);
    return motion;
}

static void column_restart(struct column column, size_t count, const float *values, float units)
{
    for (size_t i = 0; column.value && i < count; i++) {
        column.value[i] = motion_quantise(values[i], units);
        column.step[i] = 0;
    }
}

void motion_restart(struct motion *motion, const struct points *points)
{
    column_restart(motion->x, motion->count, points->x, UNITS_PER_PX);
    column_restart(motion->y, motion->count, points->y, UNITS_PER_PX);
    column_restart(motion->level, motion->count, points->level, UNITS_PER_LEVEL);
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
    for (; column.value && first + GROUP_SIZE <= count; first += GROUP_SIZE) {
        uint32_t change[GROUP_SIZE];
        advance(column.value + first, column.step + first, values + first, GROUP_SIZE, units, change);
        packer_put(&packer, change);
    }
    if (column.value && first < count) {
        uint32_t change[GROUP_SIZE] = {0};
        advance(column.value + first, column.step + first, values + first, count - first, units, change);
        packer_put(&packer, change);
    }
    packer_finish(&packer);
}

void motion_write_change(struct motion *motion, const struct points *points, struct buffer *out)
{
    column_write_change(motion->x, motion->count, points->x, UNITS_PER_PX, out);
    column_write_change(motion->y, motion->count, points->y, UNITS_PER_PX, out);
    column_write_change(motion->level, motion->count, points->level, UNITS_PER_LEVEL, out);
}

static void column_write_key(struct column column, size_t count, struct buffer *out)
{
    if (!column.value)
        return;
    pack_differences(out, column.value, count);
    pack_differences(out, column.step, count);
}

void motion_write_key(const struct motion *motion, struct buffer *out)
{
    column_write_key(motion->x, motion->count, out);
    column_write_key(motion->y, motion->count, out);
    column_write_key(motion->level, motion->count, out);
}

static void column_read_change(struct column column, size_t count, struct reader *in)
{
    struct unpacker unpacker = {.in = in};
    for (size_t first = 0; column.value && first < count; first += GROUP_SIZE) {
        uint32_t change[GROUP_SIZE];
        unpacker_get(&unpacker, change);
        for (size_t i = 0; i < GROUP_SIZE; i++) {
            column.step[first + i] += change[i];
            column.value[first + i] += column.step[first + i];
        }
    }
}

void motion_read_change(struct motion *motion, struct reader *in)
{
    column_read_change(motion->x, motion->count, in);
    column_read_change(motion->y, motion->count, in);
    column_read_change(motion->level, motion->count, in);
}

static void column_read_key(struct column column, size_t count, struct reader *in)
{
    if (!column.value)
        return;
    unpack_differences(in, column.value, count);
    unpack_differences(in, column.step, count);
}

void motion_read_key(struct motion *motion, struct reader *in)
{
    column_read_key(motion->x, motion->count, in);
    column_read_key(motion->y, motion->count, in);
    column_read_key(motion->level, motion->count, in);
}
