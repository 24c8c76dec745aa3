/* What the kernels share: one block of objects as vectors, its box, and the walls that it meets. */
#pragma once

#include "proto/base/lanes.h"
#include "server/world/objects.h"

typedef struct {
    lanes x, y;
} vec2s;

static inline vec2s load(const float *x, const float *y, size_t i)
{
    return (vec2s){lanes_load(x + i), lanes_load(y + i)};
}

static inline void store(float *x, float *y, size_t i, vec2s value)
{
    lanes_store(x + i, value.x);
    lanes_store(y + i, value.y);
}

static inline lanes squared_length(vec2s v)
{
    return v.x * v.x + v.y * v.y;
}

/* One block's part of each array. It goes by value, so that no store can change it. */
struct slice {
    float *x, *y;
    float *vx, *vy;
    const float *home_x, *home_y;
};

static inline struct slice slice_of(const struct objects *o, size_t block)
{
    size_t first = block * BLOCK_SIZE;
    return (struct slice){o->x + first,  o->y + first,      o->vx + first,
                          o->vy + first, o->home_x + first, o->home_y + first};
}

/* A block's bounding box, gathered lane by lane as its objects move. */
struct extent {
    vec2s min, max;
};

static inline struct extent extent_empty(void)
{
    return (struct extent){{lanes_of(INFINITY), lanes_of(INFINITY)},
                           {lanes_of(-INFINITY), lanes_of(-INFINITY)}};
}

static inline void extent_add(struct extent *extent, vec2s p)
{
    extent->min = (vec2s){lanes_min(extent->min.x, p.x), lanes_min(extent->min.y, p.y)};
    extent->max = (vec2s){lanes_max(extent->max.x, p.x), lanes_max(extent->max.y, p.y)};
}

static inline struct box extent_box(const struct extent *extent)
{
    return (struct box){{lanes_lowest(extent->min.x), lanes_lowest(extent->min.y)},
                        {lanes_highest(extent->max.x), lanes_highest(extent->max.y)}};
}

enum at_wall { STOP, BOUNCE, WRAP };

static inline void meet_wall(lanes *position, lanes *speed, float min, float size, enum at_wall action)
{
    lanes beyond = *position - lanes_clamp(*position, min, min + size);
    if (action == WRAP) {
        *position += lanes_where(beyond < 0, lanes_of(size)) - lanes_where(beyond > 0, lanes_of(size));
    } else if (action == BOUNCE) {
        *position -= 2 * beyond;
        *speed = lanes_select(beyond != 0, -*speed, *speed);
    } else {
        *speed = lanes_where(beyond == 0, *speed);
    }
    *position = lanes_clamp(*position, min, min + size);
}

static struct box meet_walls(struct slice s, struct rect walls, enum at_wall action)
{
    struct extent extent = extent_empty();
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s p = load(s.x, s.y, i);
        vec2s v = load(s.vx, s.vy, i);
        meet_wall(&p.x, &v.x, walls.x, walls.width, action);
        meet_wall(&p.y, &v.y, walls.y, walls.height, action);
        store(s.x, s.y, i, p);
        store(s.vx, s.vy, i, v);
        extent_add(&extent, p);
    }
    return extent_box(&extent);
}

/* Takes the box of a block that has moved, and returns it within the walls. Few blocks cross one. */
static inline struct box keep_within(struct slice s, struct box box, struct rect walls, enum at_wall action)
{
    bool is_within = box.min.x >= walls.x && box.max.x <= walls.x + walls.width && box.min.y >= walls.y &&
                     box.max.y <= walls.y + walls.height;
    return is_within ? box : meet_walls(s, walls, action);
}
