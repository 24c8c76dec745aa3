/* The most crowded neighbourhood of the proximity grid: the cell with most visitors in its 3×3 block. */
#pragma once

#include "server/world/grid.h"

struct gaze {
    int column, row;
    size_t score; /* 0 if nobody is there */
    vec2 target;  /* the middle of the block's visitors */
};

/* One cell's block, as it is now. */
struct gaze gaze_at(const struct grid *grid, int column, int row);

/* The previous winner keeps a tie. Other ties go to the fuller cell, then to the first in reading order. */
struct gaze gaze_choose(const struct grid *grid, struct gaze previous);
