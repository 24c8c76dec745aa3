#include "tests/support/rig.h"

#define CLASSIC(bodies) "<scene><orbits gravity='1' settle='0' visitor-size='30'>" bodies "</orbits></scene>"

static void the_pull_decays_in_steps(void **state)
{
    static const double cases[][3] = {
        {15, 15, 29.7}, {15, 15.001, 29.403}, {15, 150, 27.131462}, {50, 300, 81.790694}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_start(CLASSIC("<body at='0 0'/><body at='%f 0' size='%f' immune='yes'/>"),
                                    cases[i][1], 2 * cases[i][0]);
        rig_step_world(rig, NULL, 0, 1);
        assert_near(rig_object(rig, 0, 0).x * 3600, cases[i][2], 1e-3);
        assert_at(rig_object(rig, 0, 1), cases[i][1], 0, 1e-6);
    }
}

static void a_visitor_pulls_like_a_body(void **state)
{
    struct rig *rig = rig_start(CLASSIC("<body at='0 0'/>"));
    rig_step_world(rig, (struct visitor[]){visitor_at(150, 0)}, 1, 1);
    assert_near(rig_object(rig, 0, 0).x * 3600, 27.131462, 1e-3);
}

static void three_bodies_move_as_published(void **state)
{
    /* Moved by (110, 10), clear of the walls. */
    struct rig *rig = rig_start(CLASSIC("<body at='110 10' size='60'/><body at='310 10' size='30' "
                                        "velocity='0 60'/><body at='10 110' size='20' velocity='-30 -30'/>"));
    rig_step_world(rig, NULL, 0, 1);
    assert_at(rig_object(rig, 0, 1), 110 + 199.981296, 10 + 1.001408, 1e-4);
    rig_step_world(rig, NULL, 0, 59);
    assert_at(rig_object(rig, 0, 0), 110 + 6.036996, 10 + 7.065684, 1e-3);
    assert_at(rig_object(rig, 0, 1), 110 + 165.579613, 10 + 59.149418, 1e-3);
    assert_at(rig_object(rig, 0, 2), 110 - 96.480409, 10 + 50.078821, 1e-3);
}

static void a_circular_orbit_lasts(void **state)
{
    double speed = sqrt(60 * pow(0.99, 11) * 155);
    struct rig *rig = rig_start(
        CLASSIC("<body at='500 500' size='60' immune='yes'/><body at='655 500' velocity='0 %f'/>"), speed);
    for (int second = 0; second < 600; second++) {
        rig_step_world(rig, NULL, 0, 60);
        assert_near(vec2_distance(rig_object(rig, 0, 0), rig_object(rig, 0, 1)), 155, 0.8);
    }
}

/* Places spread evenly round a centre cancel out; those of a lump add up to their number. */
static void the_bodies_stay_spread_round_their_sun(void **state)
{
    struct rig *rig = rig_start("<scene><orbits trail='0'/></scene>");
    const struct points *bodies = rig_objects(rig, 0);
    for (int check = 0; check < 8; check++) {
        rig_step_world(rig, NULL, 0, 900);
        vec2 sum = {0, 0};
        for (size_t i = 0; i < bodies->count; i++)
            sum = vec2_add(sum, vec2_unit((vec2){bodies->x[i] - 960, bodies->y[i] - 540}));
        assert_near(vec2_length(sum) / (float)bodies->count, 0, 0.5);
    }
}

RUN_TESTS(TEST(the_pull_decays_in_steps), TEST(a_visitor_pulls_like_a_body),
          TEST(three_bodies_move_as_published), TEST(a_circular_orbit_lasts),
          TEST(the_bodies_stay_spread_round_their_sun))
