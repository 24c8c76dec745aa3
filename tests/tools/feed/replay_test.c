#include "tests/support/check.h"
#include "tools/feed/feed.h"

static void add(struct paths *paths, const char *id, double time_s, double x, double y)
{
    paths_add(paths, paths_person(paths, id, strlen(id)), time_s, x, y);
}

/* Positions come out in the log's own units. */
static struct feed *replay(struct paths *paths)
{
    paths_finish(paths);
    return feed_from_paths(*paths, (struct plane){0, 0, 1, 1});
}

/* NaN for somebody who is not there. */
static vec2 find(struct feed *feed, int32_t id, double time_s)
{
    struct positions everybody = {0};
    feed->look(feed, time_s, &everybody);
    vec2 at = {NAN, NAN};
    for (size_t i = 0; i < everybody.count; i++)
        if (everybody.items[i].id == id)
            at = everybody.items[i].at;
    free(everybody.items);
    return at;
}

/* Round a circle at 1 rad/s, seen 2.5 times a second. */
static void a_sparse_walk_passes_through_its_samples_without_a_jerk(void **state)
{
    struct paths paths = {0};
    for (int i = 20; i >= 0; i--)
        add(&paths, "7", 1000 + 0.4 * i, cos(0.4 * i), sin(0.4 * i));
    struct feed *feed = replay(&paths);
    for (int tick = 24; tick < 19 * 24; tick++) {
        double time_s = tick / 60.0;
        vec2 before = find(feed, 7, time_s - 1 / 60.0);
        vec2 at = find(feed, 7, time_s);
        vec2 after = find(feed, 7, time_s + 1 / 60.0);
        assert_at(at, cos(time_s), sin(time_s), tick % 24 ? 0.025 : 1e-6);
        /* The true acceleration is 1. Straight lines would turn all at once, with 0.4 x 60 = 24. */
        assert_near(60 * 60 * vec2_distance(vec2_sub(after, at), vec2_sub(at, before)), 1, 3);
    }
    feed->destroy(feed);
}

static void somebody_who_stops_does_not_overshoot(void **state)
{
    struct paths paths = {0};
    for (int second = 0; second <= 4; second++)
        add(&paths, "7", second, fmin(second, 2), 0);
    struct feed *feed = replay(&paths);
    for (int tick = 0; tick <= 120; tick++) {
        assert_near(find(feed, 7, tick / 60.0).x, 1, 1);
        assert_near(find(feed, 7, 2 + tick / 60.0).x, 2, 0);
    }
    feed->destroy(feed);
}

static void a_long_gap_is_an_absence_and_does_not_bend_the_walks_around_it(void **state)
{
    struct paths paths = {0};
    for (int second = 0; second <= 3; second++) {
        add(&paths, "7", second, second, 0);
        add(&paths, "7", 20 + second, second, 0);
    }
    struct feed *feed = replay(&paths);
    assert_near(find(feed, 7, 2.5).x, 2.5, 1e-6);
    assert_true(isnan(find(feed, 7, 10).x));
    assert_near(find(feed, 7, 20.5).x, 0.5, 1e-6);
    assert_true(isnan(find(feed, 7, 24).x));
    assert_near(find(feed, 7, 0.5).x, 0.5, 1e-6);
    feed->destroy(feed);
}

static void names_become_numbers_and_a_lone_sample_is_seen(void **state)
{
    struct paths paths = {0};
    add(&paths, "40", 0, 1, 2);
    add(&paths, "a3f", 1.005, 3, 4);
    struct feed *feed = replay(&paths);
    assert_near(find(feed, 1, 0).y, 2, 0);
    assert_true(isnan(find(feed, 2, 1).y));
    assert_near(find(feed, 2, 61 / 60.0).y, 4, 0);
    assert_true(feed->duration_s >= 61 / 60.0);
    feed->destroy(feed);
}

static void the_default_plane_holds_every_sample_in_the_proportions_of_the_stage(void **state)
{
    struct paths paths = {.extent_x = {-1, 3}, .extent_y = {10, 19}};
    struct plane plane = plane_around(&paths, (vec2){1920, 1080});
    assert_near(plane.x0, 1 - 8, 1e-9);
    assert_near(plane.x1, 1 + 8, 1e-9);
    assert_near(plane.y0, 10, 1e-9);
    assert_near(plane.y1, 19, 1e-9);
}

static void an_empty_stretch_is_shortened_and_is_still_an_absence(void **state)
{
    struct paths paths = {0};
    for (int second = 0; second <= 2; second++)
        for (int hour = 0; hour <= 2; hour++)
            add(&paths, "7", 3600 * hour + second, 10 * hour + second, 0);
    struct feed *feed = replay(&paths);
    /* Each visit lasts 2 s and lingers for half a second; then the room is empty for 1 s. */
    assert_near(feed_skip_empty(feed, 1), 2 * (3600 - 3.5), 1e-9);
    assert_near(feed->duration_s, 3.5 + 3.5 + 2.5, 1e-9);
    assert_near(find(feed, 7, 1.5).x, 1.5, 1e-6);
    assert_true(isnan(find(feed, 7, 3).x));
    assert_near(find(feed, 7, 4).x, 10.5, 1e-6);
    assert_near(find(feed, 7, 8).x, 21, 1e-6);
    assert_near(find(feed, 7, 0.5).x, 0.5, 1e-6);
    feed->destroy(feed);
}

RUN_TESTS(TEST(an_empty_stretch_is_shortened_and_is_still_an_absence),
          TEST(a_sparse_walk_passes_through_its_samples_without_a_jerk),
          TEST(somebody_who_stops_does_not_overshoot),
          TEST(a_long_gap_is_an_absence_and_does_not_bend_the_walks_around_it),
          TEST(names_become_numbers_and_a_lone_sample_is_seen),
          TEST(the_default_plane_holds_every_sample_in_the_proportions_of_the_stage))
