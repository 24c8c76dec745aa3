#include "proto/base/random.h"
#include "sense/find/finder.h"
#include "tests/support/check.h"

enum { WIDTH = 160, HEIGHT = 120, RATE_HZ = 20 };

static struct finder finder;
static struct random noise = {1};
static double now_s;

static void begin(bool takes_touches)
{
    finder_clear(&finder);
    finder = (struct finder){takes_touches};
}

/* A wall 4 m off on the right, no echo on the left, and round things. */
static void scan_of(const vec2 *things, size_t count, float radius)
{
    static struct scan scan = {-1.5f, 3.0f / 400, 400};
    for (size_t beam = 0; beam < scan.count; beam++) {
        scan.ranges[beam] = 1;
        vec2 ray = scan_point(&scan, beam);
        float range = beam < 200 ? 4 : INFINITY;
        for (size_t i = 0; i < count; i++)
            if (fabsf(vec2_cross(ray, things[i])) < radius)
                range = lesser(range, vec2_dot(ray, things[i]) -
                                          sqrtf(radius * radius - powf(vec2_cross(ray, things[i]), 2)));
        scan.ranges[beam] = isinf(range) ? 0 : range + random_between(&noise, -0.01f, 0.01f);
    }
    finder_take(&finder, &(struct reading){now_s += 1.0 / RATE_HZ, &scan});
}

static void two_legs_are_one_visitor_who_was_there_from_the_start_and_stays_when_still(void **state)
{
    begin(false);
    for (int i = 0; i < 90 * RATE_HZ; i++) {
        float y = clamp((float)i / RATE_HZ - 2, -1, 1);
        scan_of((vec2[]){{2, y - 0.11f}, {2, y + 0.11f}}, 2, 0.06f);
    }
    assert_int_equal(finder.people.count, 1);
    assert_int_equal(finder.people.last_id, 1);
    assert_near(vec2_distance(finder.people.items->at, (vec2){2, 1}), 0, 0.03);
    for (int i = 0; i < 8 * RATE_HZ; i++)
        scan_of(NULL, 0, 0);
    assert_int_equal(finder.people.count, 0);
}

static void each_touch_counts_at_once(void **state)
{
    begin(true);
    for (int i = 0; i < 42; i++)
        scan_of((vec2[]){{1, -0.2f}, {1, 0}}, i < 40 ? 0 : 2, 0.02f);
    assert_int_equal(finder.people.count, 2);
}

/* People are boxes 14 by 40, each of their own brightness, on a striped floor. */
static void picture_of(const float *xs, size_t count, float light)
{
    static uint8_t planes[2][WIDTH * HEIGHT];
    memset(planes[1], 128, sizeof planes[1]);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float level = (x + y) % 20 < 10 ? 100 : 115;
            for (size_t i = 0; i < count; i++)
                level = fabsf((float)x + 0.5f - xs[i]) < 7 && abs(y - 58 - 4 * (int)i) <= 20 ? i ? 20 : 170
                                                                                             : level;
            planes[0][y * WIDTH + x] = (uint8_t)(16 + level * light + random_between(&noise, -2, 2));
        }
    }
    finder_take(&finder, &(struct reading){
                             now_s += 1.0 / RATE_HZ,
                             .picture = &(struct picture){WIDTH, HEIGHT, {planes[0], planes[1], planes[1]}}});
}

static void two_who_pass_keep_their_ids_and_have_outlines_while_the_light_changes(void **state)
{
    begin(false);
    for (int i = -20; i < 400; i++) {
        float walked = lesser((float)i, 135);
        picture_of((float[]){walked - 5, 165 - lesser(walked, 130)}, 2, i < 200 ? 1 + (float)i / 2000 : 0.6f);
    }
    assert_int_equal(finder.people.count, 2);
    for (const struct somebody *p = finder.people.items; p < finder.people.items + 2; p++) {
        assert_near(p->at.x * WIDTH, p->at.y * HEIGHT < 60.5f ? 130 : 35, 1.5);
        assert_near(polygon_area(body_outline(&p->body)) * WIDTH * HEIGHT, 14 * 41, 40);
    }
    assert_int_equal(finder.people.last_id, 2);
}

static void somebody_in_the_first_picture_leaves_no_ghost(void **state)
{
    begin(false);
    for (int i = 0; i < 150; i++)
        picture_of((float[]){clamp((float)i + 20, 30, 120)}, 1, 1);
    assert_int_equal(finder.people.count, 1);
    assert_near(finder.people.items->at.x * WIDTH, 120, 1.5);
}

RUN_TESTS(TEST(two_legs_are_one_visitor_who_was_there_from_the_start_and_stays_when_still),
          TEST(each_touch_counts_at_once),
          TEST(two_who_pass_keep_their_ids_and_have_outlines_while_the_light_changes),
          TEST(somebody_in_the_first_picture_leaves_no_ghost))
