#include "server/world/grid.h"

#include <string.h>

float grid_cell_px(vec2 stage_px, float range_px)
{
    return greater(range_px, greater(stage_px.x, stage_px.y) / GRID_MAX_CELLS_ACROSS);
}

/* Clamped before it becomes an integer, so that no coordinate can overflow. */
static int cell_of(const struct grid *grid, const struct grid_axis *axis, float coordinate)
{
    return (int)clamp(coordinate * grid->cells_per_px, 0, (float)(axis->cells - 1));
}

static void clear_axis(struct grid_axis *axis, float side_px, float cell_px)
{
    axis->cells = (int)clamp(ceilf(side_px / cell_px), 1, GRID_MAX_CELLS_ACROSS);
    memset(axis->before, 0, (size_t)(axis->cells + 1) * sizeof *axis->before);
}

static void accumulate(struct grid_axis *axis)
{
    for (int cell = 1; cell <= axis->cells; cell++)
        for (int word = 0; word < VISITOR_SET_WORDS; word++)
            axis->before[cell].words[word] |= axis->before[cell - 1].words[word];
}

void grid_build(struct grid *grid, vec2 stage_px, float range_px, const struct visitors *visitors)
{
    grid->range_px = range_px;
    grid->cell_px = grid_cell_px(stage_px, range_px);
    grid->cells_per_px = 1 / grid->cell_px;
    grid->visitors = visitors;
    clear_axis(&grid->columns, stage_px.x, grid->cell_px);
    clear_axis(&grid->rows, stage_px.y, grid->cell_px);
    for (size_t i = 0; i < visitors->count; i++) {
        vec2 at = visitors->items[i].position_px;
        uint64_t bit = UINT64_C(1) << i % 64;
        grid->columns.before[cell_of(grid, &grid->columns, at.x) + 1].words[i / 64] |= bit;
        grid->rows.before[cell_of(grid, &grid->rows, at.y) + 1].words[i / 64] |= bit;
    }
    accumulate(&grid->columns);
    accumulate(&grid->rows);
}

static uint64_t between(const struct grid_axis *axis, int first, int last, size_t word)
{
    if (first >= axis->cells || last < 0)
        return 0;
    return axis->before[last < axis->cells ? last + 1 : axis->cells].words[word] &
           ~axis->before[first > 0 ? first : 0].words[word];
}

void grid_in_cells(const struct grid *grid, int left, int top, int right, int bottom,
                   struct neighbours *found)
{
    size_t count = 0;
    for (size_t word = 0; word * 64 < grid->visitors->count; word++) {
        uint64_t bits = between(&grid->columns, left, right, word) & between(&grid->rows, top, bottom, word);
        for (; bits; bits &= bits - 1)
            found->items[count++] = &grid->visitors->items[word * 64 + (size_t)__builtin_ctzll(bits)];
    }
    found->count = count;
}

size_t grid_count_in_cells(const struct grid *grid, int left, int top, int right, int bottom)
{
    size_t count = 0;
    for (size_t word = 0; word * 64 < grid->visitors->count; word++)
        for (uint64_t bits =
                 between(&grid->columns, left, right, word) & between(&grid->rows, top, bottom, word);
             bits; bits &= bits - 1)
            count++;
    return count;
}

void grid_near_box(const struct grid *grid, struct box box, struct neighbours *found)
{
    float range = grid->range_px;
    const struct grid_axis *columns = &grid->columns;
    const struct grid_axis *rows = &grid->rows;
    const uint64_t *left = columns->before[cell_of(grid, columns, box.min.x - range)].words;
    const uint64_t *right = columns->before[cell_of(grid, columns, box.max.x + range) + 1].words;
    const uint64_t *top = rows->before[cell_of(grid, rows, box.min.y - range)].words;
    const uint64_t *bottom = rows->before[cell_of(grid, rows, box.max.y + range) + 1].words;
    const struct visitor *visitors = grid->visitors->items;
    size_t words = (grid->visitors->count + 63) / 64;
    size_t count = 0;
    for (size_t word = 0; word < words; word++) {
        for (uint64_t bits = right[word] & ~left[word] & bottom[word] & ~top[word]; bits; bits &= bits - 1) {
            const struct visitor *visitor = &visitors[word * 64 + (size_t)__builtin_ctzll(bits)];
            vec2 at = visitor->position_px;
            vec2 gap =
                vec2_sub(at, (vec2){clamp(at.x, box.min.x, box.max.x), clamp(at.y, box.min.y, box.max.y)});
            found->items[count] = visitor;
            count += vec2_dot(gap, gap) < range * range;
        }
    }
    found->count = count;
}
