#include "proto/base/random.h"
#include "server/track/calibration.h"
#include "tests/support/check.h"

static const struct rect STAGE = {0, 0, 1920, 1080};
/* The console's, in shares of the stage. */
static const struct point2 TARGETS[] = {{0.1, 0.1}, {0.5, 0.1}, {0.9, 0.1}, {0.9, 0.5}, {0.9, 0.9},
                                        {0.5, 0.9}, {0.1, 0.9}, {0.1, 0.5}, {0.5, 0.5}};
enum { COUNT = COUNT_OF(TARGETS) };

static struct random chance = {1};

/* A camera that is mirrored and tilted. */
static struct point2 seen(double x, double y)
{
    double depth = 1 + 0.0002 * y + 0.00005 * x;
    return (struct point2){(600 - 0.25 * x + 0.03 * y) / depth, (40 + 0.02 * x + 0.4 * y) / depth};
}

static struct correspondence stand_near(double x, double y, float scatter_px)
{
    return (struct correspondence){seen(x + (double)random_between(&chance, -scatter_px, scatter_px),
                                        y + (double)random_between(&chance, -scatter_px, scatter_px)),
                                   {x, y}};
}

static void stand_on_targets(struct correspondence places[COUNT], float scatter_px)
{
    for (size_t i = 0; i < COUNT; i++)
        places[i] = stand_near(1920 * TARGETS[i].x, 1080 * TARGETS[i].y, scatter_px);
}

static struct judgement judge(const struct correspondence *places, size_t count, struct rect region)
{
    struct judgement judgement;
    struct error error;
    assert_true(calibration_judge(places, count, region, &judgement, &error));
    return judgement;
}

static double true_worst_px(const struct correspondence *places, size_t count)
{
    struct homography fit;
    struct error error;
    double worst = 0;
    assert_true(homography_fit(&fit, places, count, &error));
    for (int x = 0; x <= 1920; x += 120) {
        for (int y = 0; y <= 1080; y += 120) {
            struct point2 at;
            homography_apply(&fit, seen(x, y), &at);
            worst = fmax(worst, hypot(at.x - x, at.y - y));
        }
    }
    return worst;
}

static void any_place_that_is_100_px_off_in_any_direction_is_named(void **state)
{
    for (int bad = 0; bad < COUNT; bad++) {
        for (int eighth = 0; eighth < 8; eighth++) {
            struct correspondence places[COUNT];
            stand_on_targets(places, 4);
            places[bad].from = seen(places[bad].to.x + 100 * cos(eighth * M_PI / 4),
                                    places[bad].to.y + 100 * sin(eighth * M_PI / 4));
            struct judgement judgement = judge(places, COUNT, STAGE);
            assert_int_equal(judgement.suspect, bad);
            assert_near(judgement.errors_px[bad], 100, 15);
            assert_contains(judgement.doubt.text, "Capture it again");
            /* A bad place on an edge throws the corners beside it out by even more. */
            for (int i = 0; i < COUNT && bad % 2 == 0; i++)
                assert_true(judgement.errors_px[i] <= judgement.errors_px[bad]);
        }
    }
}

static void a_fair_calibration_is_trusted_and_its_stated_error_is_seldom_passed(void **state)
{
    int passed = 0;
    for (int trial = 0; trial < 200; trial++) {
        struct correspondence places[COUNT];
        stand_on_targets(places, 15);
        struct judgement judgement = judge(places, COUNT, STAGE);
        assert_string_equal(judgement.doubt.text, "");
        passed += true_worst_px(places, COUNT) > judgement.worst_px;
    }
    assert_in_range(passed, 0, 20);
}

static void carelessness_everywhere_is_seldom_blamed_on_one_place(void **state)
{
    int blamed = 0;
    for (int trial = 0; trial < 100; trial++) {
        struct correspondence places[COUNT];
        stand_on_targets(places, 100);
        blamed += judge(places, COUNT, STAGE).suspect != NO_SUSPECT;
    }
    assert_in_range(blamed, 0, 10);
}

static void places_along_one_wall_are_not_trusted(void **state)
{
    for (int trial = 0; trial < 40; trial++) {
        struct correspondence places[COUNT];
        size_t count = 5 + (size_t)trial % 5;
        for (size_t i = 0; i < count; i++)
            places[i] = stand_near(200 + 1500 * (double)i / (double)count,
                                   (double)random_between(&chance, 100, 180), (float)(trial % 3));
        struct judgement judgement;
        struct error error;
        assert_true(!calibration_judge(places, count, STAGE, &judgement, &error) ||
                    (judgement.doubt.text[0] && judgement.worst_px > 77));
    }
}

static void places_that_cannot_check_each_other_are_not_trusted(void **state)
{
    struct correspondence places[] = {stand_near(288, 162, 0), stand_near(1632, 162, 0),
                                      stand_near(1632, 918, 0), stand_near(288, 918, 0),
                                      stand_near(960, 540, 0)};
    assert_contains(judge(places, 4, STAGE).doubt.text, "too few");
    places[1].from = seen(1432, 282);
    assert_true(judge(places, 5, STAGE).doubt.text[0]);
}

static void a_camera_is_judged_over_the_region_that_it_covers(void **state)
{
    struct correspondence places[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        places[i] = stand_near(640 * TARGETS[i].x, 540 * TARGETS[i].y, 2);
    assert_contains(judge(places, COUNT, STAGE).doubt.text, "too close together");
    assert_string_equal(judge(places, COUNT, (struct rect){0, 0, 640, 540}).doubt.text, "");
}

RUN_TESTS(TEST(any_place_that_is_100_px_off_in_any_direction_is_named),
          TEST(a_fair_calibration_is_trusted_and_its_stated_error_is_seldom_passed),
          TEST(carelessness_everywhere_is_seldom_blamed_on_one_place),
          TEST(places_along_one_wall_are_not_trusted),
          TEST(places_that_cannot_check_each_other_are_not_trusted),
          TEST(a_camera_is_judged_over_the_region_that_it_covers))
