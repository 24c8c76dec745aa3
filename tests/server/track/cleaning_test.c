#include "tests/support/rig.h"

static void say(struct rig *rig, int id, double x_px, double y_px)
{
    assert_true(rig_osc(rig, "/scoot/node", "iff", id, x_px / 1920, y_px / 1080));
}

static vec2 placed(const char *source, double x, double y)
{
    struct rig *rig = rig_start("<source>%s</source><scene/>", source);
    rig_osc(rig, "/scoot/node", "iff", 1, x, y);
    rig_tick(rig, 1);
    return rig_node(rig, 1) ? rig_node(rig, 1)->position_px : (vec2){-1, -1};
}

static void a_range_scales_mirrors_and_swaps(void **state)
{
    assert_at(placed("<range x='320 0' y='0 240'/>", 80, 60), 1440, 270, 1e-3);
    assert_at(placed("<range x='0 320' y='240 0' swap='yes'/>", 80, 60), 1440, 270, 1e-3);
}

static void four_points_correct_a_perspective(void **state)
{
    /* The diagonals of this trapezium cross at (160, 80), and those of the stage at its centre. */
    assert_at(placed("<point from='80 0' to='0 0'/><point from='240 0' to='1920 0'/><point from='320 240' "
                     "to='1920 1080'/><point from='0 240' to='0 1080'/>",
                     160, 80),
              960, 540, 1e-3);
}

static void degenerate_points_are_refused(void **state)
{
    static const char *const fourths[][2] = {{"", "four points or more"},
                                             {"<point from='2 0' to='0 9'/>", "no perspective"},
                                             {"<point from='0 1' to='18 0'/>", "no perspective"},
                                             {"<point from='1 1' to='0 9'/>", "no perspective"},
                                             {"<point from='0 1' to='20 5'/>", "no perspective"}};
    for (size_t i = 0; i < COUNT_OF(fourths); i++) {
        char body[300];
        snprintf(body, sizeof body,
                 "<source><point from='0 0' to='0 0'/><point from='1 0' to='9 0'/><point from='1 1' to='9 "
                 "9'/>%s</source><scene/>",
                 fourths[i][0]);
        assert_contains(refusal_of(body), fourths[i][1]);
    }
}

static void an_exclusion_hides_what_is_in_it(void **state)
{
    static const char notched[] = "<exclude points='0,0 960,0 960,1080 480,200 0,1080'/>";
    assert_at(placed(notched, 0.25, 0.1), -1, -1, 0);
    assert_at(placed(notched, 0.25, 0.5), 480, 540, 0);
}

static void a_blip_is_never_confirmed(void **state)
{
    struct rig *rig = rig_start("<source confirm='0.2'/><scene/>");
    say(rig, 1, 100, 100);
    for (int tick = 0; tick < 70; tick++) {
        say(rig, 2, 200 + lesser((float)tick, 3), 200);
        say(rig, 3, 300 + tick, 300);
        rig_tick(rig, 1);
        assert_int_equal(rig_visible(rig), tick >= 12);
    }
    assert_int_equal(rig->engine->tracker.nodes.entered, 1);
}

static void a_visitor_coasts_through_a_dropout_even_to_a_new_id(void **state)
{
    struct rig *rig = rig_start("<source coast='0.5'/><scene/>");
    for (int tick = 0; tick < 150; tick++) {
        bool is_lost = tick >= 100 && tick < 120;
        rig_osc(rig, is_lost ? "/au/personWillLeave" : "/au/personUpdated", "iiiff", tick < 120 ? 1 : 2, 0, 0,
                (100.0 + 3 * tick) / 1920, 0.5);
        rig_tick(rig, 1);
        assert_int_equal(rig->engine->visitors.items[0].number, 1);
        assert_near(rig->engine->visitors.items[0].position_px.x, 100 + 3 * tick, 15);
    }
    rig_osc(rig, "/au/personWillLeave", "i", 2);
    rig_tick(rig, 31);
    assert_int_equal(rig_visible(rig), 0);
}

static void two_senders_that_see_one_person_make_one_visitor(void **state)
{
    struct rig *rig = rig_start("<nodes merge='50'/><scene/>");
    static const double second_x[] = {520, 590, 700, 530};
    static const int expected[] = {2, 2, 3, 2};
    for (size_t phase = 0; phase < COUNT_OF(expected); phase++) {
        rig->from.host = HOST_LOOPBACK;
        say(rig, 1, 500, 500 + 0.1 * (double)phase);
        say(rig, 2, 480, 460 + 0.1 * (double)phase);
        host_parse("10.0.0.2", &rig->from.host);
        say(rig, 9, second_x[phase], 500);
        rig_tick(rig, 2);
        assert_int_equal(rig_visible(rig), expected[phase]);
    }
    assert_near(rig_node(rig, 1)->raw_px.x, 515, 1e-3);
    for (int tick = 0; tick < 70; tick++) {
        say(rig, 9, 530 + 0.1 * tick, 500);
        rig_tick(rig, 1);
    }
    assert_int_equal(rig_visible(rig), 1);
    assert_int_equal(rig_node(rig, 9)->visitor, 1);
}

/* Walks at 240 px/s for three seconds, and returns how far behind the node ends. */
static float walk(struct rig *rig, double rate_hz)
{
    for (int tick = 0, sample = 0; tick < 180; tick++) {
        for (; sample / rate_hz <= tick / 60.0 + 1e-9; sample++) {
            rig->early_us = (int64_t)((tick / 60.0 - sample / rate_hz) * 1e6);
            say(rig, 1, 100 + 240 * sample / rate_hz, 500);
        }
        rig_tick(rig, 1);
        const struct node *node = rig_node(rig, 1);
        if (tick > 100) {
            assert_near(node->position_px.x - node->previous_px.x, 4, 0.5);
            assert_at(node->velocity_px_s, 240, 0, 8);
        }
    }
    return 100 + 4 * 179 - rig_node(rig, 1)->position_px.x;
}

static void motion_is_smooth_and_velocity_right_at_any_rate(void **state)
{
    static const double rates[] = {4, 10, 25, 30, 50, 55, 60, 75, 120, 500};
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        walk(rig_start("<scene/>"), rates[i]);
}

static void prediction_cancels_lag(void **state)
{
    float lag_px = walk(rig_start("<scene/>"), 30);
    assert_near(walk(rig_start("<source predict='0.1'/><scene/>"), 30), lag_px - 24, 0.5);
}

static void jitter_is_smoothed_unless_that_is_turned_off(void **state)
{
    float spreads[2] = {0};
    for (int is_on = 0; is_on < 2; is_on++) {
        struct rig *rig = rig_start("<nodes smoothing='%d'/><scene/>", is_on);
        for (int tick = 0; tick < 120; tick++) {
            say(rig, 1, tick % 2 ? 504 : 496, 500);
            rig_tick(rig, 1);
            spreads[is_on] =
                tick > 60 ? greater(spreads[is_on], fabsf(rig_node(rig, 1)->position_px.x - 500)) : 0;
        }
    }
    assert_true(spreads[1] < 0.5f && spreads[1] < spreads[0] / 2);
}

static void an_id_that_jumps_is_a_new_visitor(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    say(rig, 1, 100, 500);
    rig_tick(rig, 2);
    say(rig, 1, 1800, 500);
    rig_tick(rig, 1);
    assert_int_equal(rig_node(rig, 1)->visitor, 2);
    assert_at(rig_node(rig, 1)->previous_px, 1800, 500, 1e-3);
    assert_at(rig_node(rig, 1)->velocity_px_s, 0, 0, 0);
}

RUN_TESTS(TEST(a_range_scales_mirrors_and_swaps), TEST(four_points_correct_a_perspective),
          TEST(degenerate_points_are_refused), TEST(an_exclusion_hides_what_is_in_it),
          TEST(a_blip_is_never_confirmed), TEST(a_visitor_coasts_through_a_dropout_even_to_a_new_id),
          TEST(two_senders_that_see_one_person_make_one_visitor),
          TEST(motion_is_smooth_and_velocity_right_at_any_rate), TEST(prediction_cancels_lag),
          TEST(jitter_is_smoothed_unless_that_is_turned_off), TEST(an_id_that_jumps_is_a_new_visitor))
