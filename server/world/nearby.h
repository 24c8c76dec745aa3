/* The visitors within range of each block of a layer in turn. For the kernels alone, as it is in lanes.
 *
 * A query of the grid costs almost half as much as a block's step. So a run of blocks makes one, and each
 * block picks from the answer. */
#pragma once

#include "proto/base/lanes.h"
#include "server/world/objects.h"

enum { RUN_BLOCKS = 16 };

/* Where some visitors are, in slot order. */
struct places {
    size_t count;
    float x[MAX_NODES + LANES], y[MAX_NODES + LANES];
};

struct nearby {
    struct places run, block;
};

static inline void nearby_find_run(struct places *run, const struct grid *grid, const struct objects *o,
                                   size_t first)
{
    struct box box = o->blocks[first].box;
    for (size_t block = first + 1; block < first + RUN_BLOCKS && block < o->block_count; block++)
        box = box_union(box, o->blocks[block].box);
    struct neighbours near;
    grid_near_box(grid, box, &near);
    run->count = near.count;
    for (size_t n = 0; n < near.count; n++) {
        run->x[n] = near.items[n]->position_px.x;
        run->y[n] = near.items[n]->position_px.y;
    }
    /* Out of anyone's range, to fill the last lanes. */
    lanes_store(run->x + near.count, lanes_of(INFINITY));
    lanes_store(run->y + near.count, lanes_of(INFINITY));
}

/* Gives what grid_near_box() would. Blocks must ask in order, from the first, and before they move. */
static inline const struct places *nearby_find(struct nearby *nearby, const struct grid *grid,
                                               const struct objects *o, size_t block)
{
    struct places *run = &nearby->run;
    if (block % RUN_BLOCKS == 0)
        nearby_find_run(run, grid, o, block);
    struct box box = o->blocks[block].box;
    size_t count = 0;
    for (size_t n = 0; n < run->count; n += LANES) {
        lanes x = lanes_load(run->x + n);
        lanes y = lanes_load(run->y + n);
        lanes gap_x = x - lanes_clamp(x, box.min.x, box.max.x);
        lanes gap_y = y - lanes_clamp(y, box.min.y, box.max.y);
        unsigned bits = lanes_bits(gap_x * gap_x + gap_y * gap_y < grid->range_px * grid->range_px);
        for (; bits; bits &= bits - 1, count++) {
            nearby->block.x[count] = run->x[n + (size_t)__builtin_ctz(bits)];
            nearby->block.y[count] = run->y[n + (size_t)__builtin_ctz(bits)];
        }
    }
    nearby->block.count = count;
    return &nearby->block;
}
