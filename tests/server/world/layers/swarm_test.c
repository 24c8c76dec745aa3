#include "tests/support/rig.h"

static const char LONE[] = "<scene><swarm force='125' range='120' drag='%f' current='0' life='0' %s><object "
                           "at='30 40'/></swarm></scene>";

static void a_particle_is_pushed_and_dragged_as_published(void **state)
{
    struct rig *rig = rig_start(LONE, -30 * log(0.95), "");
    rig_step_world(rig, (struct visitor[]){visitor_at(0, 0)}, 1, 60);
    assert_at(rig_object(rig, 0, 0), 54.880616, 73.174154, 1e-3);
}

static void walls_bounce_or_wrap(void **state)
{
    /* It takes up the wind in the first tick, and then goes 2 px in each. */
    struct rig *rig = rig_start(LONE, 1000.0, "drift='-120 0' walls='wrap'");
    rig_step_world(rig, NULL, 0, 21);
    assert_at(rig_object(rig, 0, 0), 1910, 40, 1e-2);

    /* Pushed left, it leaves the range at √(2K ln(120/50)) px/s, which a bounce keeps. */
    rig = rig_start("<scene><swarm force='125' range='120' drag='0' current='0' life='0'><object at='150 "
                    "40'/></swarm></scene>");
    rig_step_world(rig, (struct visitor[]){visitor_at(200, 40)}, 1, 90);
    rig_step_world(rig, NULL, 0, 60);
    float before = rig_object(rig, 0, 0).x;
    rig_step_world(rig, NULL, 0, 60);
    assert_near(rig_object(rig, 0, 0).x - before, 114.6, 1);
}

static void after_an_hour_it_is_still_spread_out_and_moving(void **state)
{
    struct rig *rig = rig_start("<scene><swarm count='256'/></scene>");
    rig_step_world(rig, (struct visitor[]){visitor_at(960, 540)}, 1, 3600 * 60);
    int quarters[4] = {0};
    int at_walls = 0;
    for (int look = 0; look < 40; look++) {
        vec2 before = rig_object(rig, 0, 0);
        rig_step_world(rig, NULL, 0, 120);
        assert_true(vec2_distance(before, rig_object(rig, 0, 0)) > 0);
        for (uint32_t i = 0; i < 256; i++) {
            vec2 at = rig_object(rig, 0, i);
            quarters[(at.x > 960) + 2 * (at.y > 540)]++;
            at_walls += !rect_contains((struct rect){20, 20, 1880, 1040}, at);
        }
    }
    for (int i = 0; i < 4; i++)
        assert_in_range(quarters[i], 40 * 256 / 6, 40 * 256 / 3);
    assert_in_range(at_walls, 0, 40 * 256 / 6);
}

RUN_TESTS(TEST(a_particle_is_pushed_and_dragged_as_published), TEST(walls_bounce_or_wrap),
          TEST(after_an_hour_it_is_still_spread_out_and_moving))
