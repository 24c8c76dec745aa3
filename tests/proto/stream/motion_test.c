#include "proto/base/random.h"
#include "proto/stream/motion.h"
#include "tests/support/check.h"

enum { COUNT = 77, STAGE_PX = 32768 };

struct moment {
    float x[COUNT], y[COUNT], level[COUNT];
};

static void expect_moment(const struct motion *motion, float lag, const struct moment *moment)
{
    for (size_t i = 0; i < COUNT; i++) {
        assert_near(column_at(&motion->x, i, lag) / 8, moment->x[i], 1.0 / 16);
        assert_near(column_at(&motion->y, i, lag) / 8, moment->y[i], 1.0 / 16);
        assert_near(column_at(&motion->level, i, lag) / 255, moment->level[i], 0.501 / 255);
    }
}

static void positions_stay_within_a_sixteenth_of_a_pixel_on_the_largest_stage(void **state)
{
    struct random random = {1};
    struct arena arena = {0};
    struct motion sent = motion_make(&arena, COUNT, COLUMNS_XY | COLUMN_LEVEL);
    struct motion received = motion_make(&arena, COUNT, COLUMNS_XY | COLUMN_LEVEL);
    struct moment now = {0};
    for (int tick = 0; tick < 1000; tick++) {
        struct moment before = now;
        for (size_t i = 0; i < COUNT; i++) {
            now.x[i] = random_between(&random, -STAGE_PX, 2 * STAGE_PX);
            now.y[i] += random_between(&random, 0, 0.01f * (float)(i * i % 6500));
            now.level[i] = random_between(&random, 0, 1);
        }
        struct buffer out = {0};
        motion_write_change(&sent, &(struct points){COUNT, now.x, now.y, now.level}, &out);
        bool is_key = tick % 400 == 399;
        if (is_key) {
            out.size = 0;
            motion_write_key(&sent, &out);
            received = motion_make(&arena, COUNT, COLUMNS_XY | COLUMN_LEVEL);
        }
        struct reader in = reader_over(out.data, out.size);
        (is_key ? motion_read_key : motion_read_change)(&received, received.capacity, &in);
        assert_true(!in.failed && in.left == 0);
        expect_moment(&received, 0, &now);
        expect_moment(&received, 1, &before);
        buffer_free(&out);
    }
    arena_free(&arena);
}

static void steady_motion_costs_five_bytes_a_column(void **state)
{
    struct arena arena = {0};
    struct motion motion = motion_make(&arena, COUNT, COLUMNS_XY);
    struct moment now = {0};
    struct buffer out = {0};
    for (int tick = 0; tick < 2; tick++) {
        for (size_t i = 0; i < COUNT; i++)
            now.x[i] += (float)i;
        out.size = 0;
        motion_write_change(&motion, &(struct points){COUNT, now.x, now.y}, &out);
    }
    assert_int_equal(out.size, 2 * 5);
    buffer_free(&out);
    arena_free(&arena);
}

static void values_that_do_not_fit_stop_far_off_the_stage(void **state)
{
    assert_int_equal((int32_t)motion_quantise(INFINITY, UNITS_PER_PX), 1 << 22);
    assert_int_equal((int32_t)motion_quantise(-1e30f, UNITS_PER_PX), -(1 << 22));
    assert_int_equal(abs((int32_t)motion_quantise(NAN, UNITS_PER_PX)), 1 << 22);
}

static void points_that_change_places_keep_their_own_steps(void **state)
{
    static const float ticks[][4] = {{10, 50, 90, 130}, {11, 52, 93, 134}, {12, 96, 138, 900}};
    struct arena arena = {0};
    struct buffer out = {0};
    struct motion motion = motion_make(&arena, 4, COLUMNS_XY);
    motion_restart(&motion, &(struct points){4, ticks[0], ticks[0]});
    assert_false(motion_follow_shuffle(&motion, &(struct points){4, ticks[1], ticks[1]}));
    motion_write_change(&motion, &(struct points){4, ticks[1], ticks[1]}, &out);
    assert_true(motion_follow_shuffle(&motion, &(struct points){4, ticks[2], ticks[2]}));
    static const float half_a_tick_ago[] = {11.5f, 94.5f, 136, 900};
    for (size_t i = 0; i < 4; i++)
        assert_near(column_at(&motion.x, i, 0.5f) / 8, half_a_tick_ago[i], 0);
    buffer_free(&out);
    arena_free(&arena);
}

RUN_TESTS(TEST(points_that_change_places_keep_their_own_steps),
          TEST(positions_stay_within_a_sixteenth_of_a_pixel_on_the_largest_stage),
          TEST(steady_motion_costs_five_bytes_a_column), TEST(values_that_do_not_fit_stop_far_off_the_stage))
