/* Where stand-in visitors come from: a made-up pattern or a log, looked at sixty times a second. */
#pragma once

#include "proto/base/error.h"
#include "proto/wire/tuio_writer.h"
#include "tools/logs/paths.h"

/* A zeroed one is empty. Free `items` afterwards. */
struct positions {
    struct position *items;
    size_t count, capacity;
};

static inline void positions_add(struct positions *positions, int32_t id, vec2 at)
{
    positions->items = memory_reserve(positions->items, &positions->capacity, positions->count + 1,
                                      sizeof *positions->items);
    positions->items[positions->count++] = (struct position){id, at};
}

static inline void positions_copy(struct positions *to, const struct positions *from)
{
    to->count = 0;
    for (size_t i = 0; i < from->count; i++)
        positions_add(to, from->items[i].id, from->items[i].at);
}

struct feed {
    double duration_s; /* infinite for a pattern */
    /* Adds everybody who is there at that time. A pattern's time must not run backwards. */
    void (*look)(struct feed *feed, double time_s, struct positions *out);
    void (*destroy)(struct feed *feed);
};

#define PATTERN_NAMES "walk, circle, crowd or still"

/* `people` below 0 takes the pattern's own number. Returns NULL if there is no such pattern. */
struct feed *feed_from_pattern(const char *name, int people, uint64_t seed, vec2 stage_px,
                               struct error *error);

/* The part of a log's plane that covers the stage. x0 may exceed x1, to mirror. */
struct plane {
    double x0, y0, x1, y1;
};

/* The paths' bounding box, widened to the stage's proportions. */
struct plane plane_around(const struct paths *paths, vec2 stage_px);

/* Takes over the paths. Time runs from their first sample. */
struct feed *feed_from_paths(struct paths paths, struct plane plane);
/* Shortens each stretch with nobody in it to `longest_s`, and returns the time saved. The feed is one made
 * from paths, and has not been looked at. */
double feed_skip_empty(struct feed *base, double longest_s);

/* Time runs from `from`, which is as replayer_seek() takes it. Both strings are borrowed. */
struct feed *feed_from_recording(const char *path, const char *from, struct error *error);
