#include "proto/base/random.h"
#include "server/world/grid.h"
#include "tests/support/check.h"

static struct grid grid;
static struct visitors visitors;

static void the_grid_finds_what_brute_force_finds(void **state)
{
    size_t pairs = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct random random = {seed};
        vec2 stage = random_point(&random, (struct rect){16, 16, seed % 8 ? 2000 : 32000, 1200});
        float range = random_between(&random, 1, seed % 2 ? 400 : 40);
        struct rect around = {-200, -200, stage.x + 400, stage.y + 400};
        visitors.count = random_below(&random, MAX_NODES + 1);
        for (size_t i = 0; i < visitors.count; i++)
            visitors.items[i].position_px = random_point(&random, around);
        grid_build(&grid, stage, range, &visitors);

        for (int query = 0; query < 100; query++) {
            vec2 min = random_point(&random, around);
            vec2 max = query % 2 ? min : random_point(&random, (struct rect){min.x, min.y, 300, 300});
            struct neighbours near;
            grid_near_box(&grid, (struct box){min, max}, &near);

            size_t found = 0;
            for (size_t i = 0; i < visitors.count; i++) {
                vec2 at = visitors.items[i].position_px;
                float dx = fmaxf(fmaxf(min.x - at.x, at.x - max.x), 0);
                float dy = fmaxf(fmaxf(min.y - at.y, at.y - max.y), 0);
                if (dx * dx + dy * dy < range * range)
                    assert_ptr_equal(near.items[found++], &visitors.items[i]);
            }
            assert_int_equal(near.count, found);
            pairs += found;
        }
    }
    assert_true(pairs > 100000);
}

static void cells_follow_the_range_and_round_up(void **state)
{
    visitors.count = 0;
    grid_build(&grid, (vec2){800, 600}, 120, &visitors);
    assert_near(grid.cell_px, 120, 0);
    assert_int_equal(grid.columns.cells, 7);
    assert_int_equal(grid.rows.cells, 5);
}

RUN_TESTS(TEST(the_grid_finds_what_brute_force_finds), TEST(cells_follow_the_range_and_round_up))
