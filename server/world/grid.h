/* The proximity grid: which visitors may be within range of an object, or of a block of objects.
 *
 * A cell is never smaller than the range, and a query takes every cell that the range can reach, so no pair
 * is missed. The grid holds a set of visitors for each column and each row rather than for each cell: those
 * in a block of cells are the ones in its columns and in its rows. So a query costs the same whatever its
 * size. */
#pragma once

#include "server/world/visitors.h"

enum { GRID_MAX_CELLS_ACROSS = 256, VISITOR_SET_WORDS = MAX_NODES / 64 };

/* A bit for each index into `struct visitors`. */
struct visitor_set {
    uint64_t words[VISITOR_SET_WORDS];
};

struct grid_axis {
    int cells;
    struct visitor_set before[GRID_MAX_CELLS_ACROSS + 1]; /* those in any cell before the index */
};

struct grid {
    float range_px, cell_px, cells_per_px;
    struct grid_axis columns, rows;
    const struct visitors *visitors;
};

struct box {
    vec2 min, max;
};

#define BOX_EMPTY ((struct box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline struct box box_union(struct box a, struct box b)
{
    return (struct box){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                        {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}

static inline struct box box_including(struct box box, vec2 at, float radius)
{
    return box_union(box, (struct box){{at.x - radius, at.y - radius}, {at.x + radius, at.y + radius}});
}

/* The visitors that a query found, in slot order. */
struct neighbours {
    size_t count;
    const struct visitor *items[MAX_NODES];
};

float grid_cell_px(vec2 stage_px, float range_px);

/* The visitors are borrowed until the next build. Those off the stage count as in its outermost cells. */
void grid_build(struct grid *grid, vec2 stage_px, float range_px, const struct visitors *visitors);

/* Finds exactly the visitors who are less than the range from some point of the box. */
void grid_near_box(const struct grid *grid, struct box box, struct neighbours *found);

static inline void grid_near_point(const struct grid *grid, vec2 point, struct neighbours *found)
{
    grid_near_box(grid, (struct box){point, point}, found);
}

/* Finds the visitors in a block of cells, given by its first and last column and row. It may overhang the
 * grid. */
void grid_in_cells(const struct grid *grid, int left, int top, int right, int bottom,
                   struct neighbours *found);
size_t grid_count_in_cells(const struct grid *grid, int left, int top, int right, int bottom);
