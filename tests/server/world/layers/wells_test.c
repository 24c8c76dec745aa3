#include "server/world/well.h"
#include "tests/support/rig.h"

static const struct well_model CLASSIC = {0.0667f, 1000, 8};

static void a_sphere_swings_as_published(void **state)
{
    struct swing swing = {.position = {100, 50}, .velocity = {0, 4}};
    well_step(&swing, (vec2){0, 0}, CLASSIC);
    assert_at(swing.position, 99.466400, 53.733200, 1e-4);
    well_step(&swing, (vec2){0, 0}, CLASSIC);
    assert_at(swing.position, 98.398681, 57.199320, 1e-4);
    for (int frame = 2; frame < 12; frame++)
        well_step(&swing, (vec2){0, 0}, CLASSIC);
    assert_at(swing.position, 58.237911, 77.097555, 1e-3);
    assert_at(vec2_scale(swing.velocity, 25), -160.883462, 19.401444, 1e-3);
}

static void the_cap_shortens_the_whole_velocity(void **state)
{
    static const vec2 cases[][2] = {
        {{10, 0}, {7.9f, 0}}, {{30, 40}, {4.74f, 6.32f}}, {{-20, 5}, {-7.664126f, 1.916031f}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct swing swing = {.velocity = cases[i][0], .acceleration = {1, 1}};
        well_limit_speed(&swing, CLASSIC);
        assert_at(swing.velocity, cases[i][1].x, cases[i][1].y, 1e-5);
        assert_at(swing.acceleration, 0, 0, 0);
    }
}

static void a_visitor_who_leaps_over_a_sphere_strikes_it_their_way(void **state)
{
    struct rig *rig = rig_start("<scene><wells gravity='0'><object at='900 500'/></wells></scene>");
    struct visitor runner = {
        .number = 1, .position_px = {1200, 510}, .previous_px = {600, 510}, .velocity_px_s = {36000, 0}};
    rig_step_world(rig, &runner, 1, 1);
    assert_int_equal(rig->engine->world.hits.count, 1);
    rig_step_world(rig, NULL, 0, 29);
    float before = rig_object(rig, 0, 0).x;
    rig_step_world(rig, NULL, 0, 60);
    assert_at(rig_object(rig, 0, 0), before + 199, 500, 1.6);
}

static void strikes_are_a_cooldown_apart_and_then_it_settles(void **state)
{
    struct rig *rig = rig_start("<scene><wells reach='2000'><object at='900 500'/></wells></scene>");
    struct visitor pest = visitor_at(900, 500);
    pest.velocity_px_s.x = 100;
    size_t hits = 0;
    for (int tick = 0; tick < 100 * 125; tick++) {
        rig_step_world(rig, &pest, 1, 1);
        hits += rig->engine->world.hits.count;
    }
    /* 52 frames are 124.8 ticks. */
    assert_in_range(hits, 100, 101);
    rig_step_world(rig, NULL, 0, 600);
    assert_at(rig_object(rig, 0, 0), 900, 500, 0);
}

RUN_TESTS(TEST(a_sphere_swings_as_published), TEST(the_cap_shortens_the_whole_velocity),
          TEST(a_visitor_who_leaps_over_a_sphere_strikes_it_their_way),
          TEST(strikes_are_a_cooldown_apart_and_then_it_settles))
