#include "server/world/gaze.h"

struct gaze gaze_at(const struct grid *grid, int column, int row)
{
    struct neighbours block;
    grid_in_cells(grid, column - 1, row - 1, column + 1, row + 1, &block);
    struct gaze gaze = {column, row, block.count};
    for (size_t i = 0; i < block.count; i++)
        gaze.target = vec2_add_scaled(gaze.target, block.items[i]->position_px, 1 / (float)block.count);
    return gaze;
}

static size_t count_around(const struct grid *grid, int column, int row, int rings)
{
    return grid_count_in_cells(grid, column - rings, row - rings, column + rings, row + rings);
}

struct gaze gaze_choose(const struct grid *grid, struct gaze previous)
{
    struct gaze best = {0};
    size_t best_own = 0;
    for (int row = 0; row < grid->rows.cells && grid->visitors->count > 0; row++) {
        for (int column = 0; column < grid->columns.cells; column++) {
            size_t score = count_around(grid, column, row, 1);
            if (score > best.score ||
                (score > 0 && score == best.score && count_around(grid, column, row, 0) > best_own)) {
                best = (struct gaze){column, row, score};
                best_own = count_around(grid, column, row, 0);
            }
        }
    }
    if (previous.score > 0 && count_around(grid, previous.column, previous.row, 1) == best.score)
        best = previous;
    return gaze_at(grid, best.column, best.row);
}
