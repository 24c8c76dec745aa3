/* Points as both ends of the stream know them: whole numbers, and the step that each took last.
 *
 * A key frame carries both. Other frames carry only the change of step, which is a bit or two for smooth
 * motion and nothing at rest. The step also gives a renderer the velocity, and every position since the last
 * tick. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/memory.h"
#include "proto/stream/frame.h"

enum {
    UNITS_PER_PX = 8,
    UNITS_PER_LEVEL = 255,
    UNITS_PER_SCALE = 256,
    UNITS_PER_TURN = 4096,
    UNITS_PER_VALUE = 4096
};

/* A set of columns has a bit for each, in the order of `struct points`. */
enum { COLUMN_KINDS = 10, COLUMNS_XY = 3, COLUMN_LEVEL = 4 };

struct column {
    uint32_t *value, *step; /* NULL if the column is absent */
};

struct motion {
    uint32_t count, capacity;
    union {
        struct {
            struct column x, y, level, angle, size, red, green, blue, frame, value;
        };
        struct column columns[COLUMN_KINDS];
    };
};

static inline uint32_t motion_quantise(float value, float units_per_one)
{
    /* Adding and removing 1.5 × 2^23 rounds to the nearest whole number, in a form that vectorises. */
    float units = clamp(value * units_per_one, -0x1p22f, 0x1p22f);
    return (uint32_t)(int32_t)(units + 0x1.8p23f - 0x1.8p23f);
}

/* The value `lag` of a tick before the last frame, in the column's units. */
static inline float column_at(const struct column *column, size_t i, float lag)
{
    return (float)(int32_t)column->value[i] - lag * (float)(int32_t)column->step[i];
}

unsigned points_columns(const struct points *points);

/* It starts with all the points that it has room for. */
struct motion motion_make(struct arena *arena, uint32_t capacity, unsigned columns);

/* Takes the points as they are, at rest. */
void motion_restart(struct motion *motion, const struct points *points);
/* Takes the points one tick on, and writes the change. Those beyond the last count arrive at rest. */
void motion_write_change(struct motion *motion, const struct points *points, struct buffer *out);
/* If the points seem to have changed places, this takes them one tick on, each from the one that it was, and
 * returns true. A renderer would otherwise show them on their way from one thing to another. */
bool motion_follow_shuffle(struct motion *motion, const struct points *points);
void motion_write_key(const struct motion *motion, struct buffer *out);

/* The count must be within its capacity. */
void motion_read_change(struct motion *motion, uint32_t count, struct reader *in);
void motion_read_key(struct motion *motion, uint32_t count, struct reader *in);
