#include "tests/support/rig.h"

static struct rig *splashed(float speed_px_s)
{
    struct rig *rig = rig_start("<stage width='900' height='600'/><scene><wave count='1' level='0.5' "
                                "stiffness='106.463333' damping='1.608049' splash='1' swell='0'/></scene>");
    struct visitor diver = visitor_at(450, 290);
    diver.velocity_px_s.y = speed_px_s;
    rig_step_world(rig, &diver, 1, 1);
    diver.position_px.y = 310;
    rig_step_world(rig, &diver, 1, 1);
    return rig;
}

static void assert_heights(struct rig *rig, double at_20, double at_22, double at_23)
{
    assert_at(rig_object(rig, 0, 20), 450, 300 + at_20, 1e-3);
    assert_near(rig_object(rig, 0, 22).y, 300 + at_22, 1e-3);
    assert_near(rig_object(rig, 0, 23).y, 300 + at_23, 1e-3);
}

static void a_splash_spreads_as_published(void **state)
{
    struct rig *rig = splashed(1230);
    assert_int_equal(rig->engine->world.hits.count, 1);
    assert_heights(rig, 6.833333, 3.416667, 0);
    rig_step_world(rig, NULL, 0, 1);
    assert_heights(rig, 13.310821, 6.655411, 0.101042);
    rig_step_world(rig, NULL, 0, 58);
    assert_heights(rig, -0.745785, -0.463410, -0.711236);
}

static void a_splash_is_capped_and_a_still_visitor_makes_none(void **state)
{
    assert_heights(splashed(1e6f), 6.833333, 3.416667, 0);
    assert_heights(splashed(0), 0, 0, 0);
}

static void an_unstable_stiffness_is_refused_and_the_greatest_stable_one_settles(void **state)
{
    /* 2 (1 + 0.97355513) × 3600 / (4 + 1/15) = 3494.2 */
    assert_contains(refusal_of("<scene><wave stiffness='3500' damping='1.608049'/></scene>"),
                    "3495 or more is unstable");
    struct rig *rig = rig_start(
        "<scene><wave count='1' level='0.5' stiffness='3490' damping='1.608049' swell='0'/></scene>");
    struct visitor diver = visitor_at(960, 500);
    diver.velocity_px_s.y = 500;
    rig_step_world(rig, &diver, 1, 1);
    diver.position_px.y = 560;
    rig_step_world(rig, &diver, 1, 1);
    assert_true(rig_object(rig, 0, 20).y > 545);
    rig_step_world(rig, NULL, 0, 1800);
    assert_near(rig_object(rig, 0, 20).y, 540, 1e-3);
}

RUN_TESTS(TEST(a_splash_spreads_as_published), TEST(a_splash_is_capped_and_a_still_visitor_makes_none),
          TEST(an_unstable_stiffness_is_refused_and_the_greatest_stable_one_settles))
