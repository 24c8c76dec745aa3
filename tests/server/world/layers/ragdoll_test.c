#include "server/world/verlet.h"
#include "tests/support/rig.h"

static void verlet_is_semi_implicit_euler_and_not_explicit(void **state)
{
    /* Gravity, steps, explicit Euler, Verlet. */
    static const float cases[][4] = {
        {0.5f, 10, 42.5f, 47.5f}, {0.5f, 30, 237.5f, 252.5f}, {0.125f, 60, 241.25f, 248.75f}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct verlet_point point = {{0, 20}, {0, 20}};
        float speed = 0;
        float explicit = 20;
        float semi_implicit = 20;
        for (int step = 0; step < (int)cases[i][1]; step++) {
            verlet_move(&point, (vec2){0, cases[i][0]}, 1, 1000);
            explicit += speed;
            speed += cases[i][0];
            semi_implicit += speed;
        }
        assert_near(explicit, cases[i][2], 0);
        assert_near(point.position.y, cases[i][3], 0);
        assert_near(point.position.y, semi_implicit, 0);
    }
}

static void verlet_keeps_the_energy_of_a_spring(void **state)
{
    struct verlet_point point = {{1, 0}, {1, 0}};
    for (int step = 0; step < 600; step++) {
        verlet_move(&point, vec2_scale(point.position, -0.1f * 0.1f), 1, 1000);
        float speed = (point.position.x - point.previous.x) / 0.1f;
        assert_near(speed * speed + point.position.x * point.position.x, 1.0025, 0.0510);
    }
}

static void a_stick_shares_its_error_by_mass(void **state)
{
    struct verlet_stick stick = {0, 1, 40, STICK_RIGID};
    struct verlet_point equal[] = {{{0, 0}, .lightness = 1}, {{30, 40}, .lightness = 1}};
    verlet_relax(equal, &stick, 1);
    assert_at(equal[0].position, 3, 4, 1e-5);
    assert_at(equal[1].position, 27, 36, 1e-5);

    struct verlet_point pinned[] = {{{0, 0}}, {{30, 40}, .lightness = 1}};
    verlet_relax(pinned, &stick, 1);
    assert_at(pinned[0].position, 0, 0, 0);
    assert_at(pinned[1].position, 24, 32, 1e-5);
}

static void more_passes_stretch_a_hanging_chain_less(void **state)
{
    static const float cases[][2] = {{1, 5.63f}, {4, 1.36f}, {8, 0.65f}};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        struct verlet_point points[11];
        struct verlet_stick sticks[11];
        for (uint32_t i = 0; i <= 10; i++) {
            vec2 at = {0, 20 * (float)i};
            points[i] = (struct verlet_point){at, at, i > 0 ? 1.0f : 0.0f};
            sticks[i] = (struct verlet_stick){i, i + 1, 20, STICK_RIGID};
        }
        for (int tick = 0; tick < 3000; tick++) {
            for (int i = 1; i <= 10; i++)
                verlet_move(&points[i], (vec2){0, 0.125f}, 0.99f, 1000);
            for (int pass = 0; pass < (int)cases[c][0]; pass++)
                verlet_relax(points, sticks, 10);
        }
        assert_near(points[10].position.y - 200, cases[c][1], 0.01);
    }
}

static void a_ball_falls_to_the_floor_and_a_visitor_lifts_it(void **state)
{
    struct rig *rig = rig_start("<scene><ragdoll drag='0'><ball at='500 20' size='20'/></ragdoll></scene>");
    rig_step_world(rig, NULL, 0, 60);
    assert_at(rig_object(rig, 0, 0), 500, 248.75, 1e-3);
    rig_step_world(rig, NULL, 0, 1200);
    assert_at(rig_object(rig, 0, 0), 500, 1070, 0.1);
    rig_step_world(rig, (struct visitor[]){visitor_at(500, 1075)}, 1, 60);
    assert_true(rig_object(rig, 0, 0).y < 1000);
}

static void a_pushed_figure_reports_one_hit_and_stays_on_its_string(void **state)
{
    struct rig *rig = rig_start("<scene><ragdoll><figure at='900 400' pins='one'/></ragdoll></scene>");
    size_t hits = 0;
    float farthest = 0;
    for (int tick = 0; tick < 50; tick++) {
        rig_step_world(rig, (struct visitor[]){visitor_at(860, 480)}, 1, 1);
        hits += rig->engine->world.hits.count;
        farthest = greater(farthest, rig_object(rig, 0, 1).x);
        assert_true(vec2_distance(rig_object(rig, 0, 1), (vec2){900, 0}) < 402);
    }
    assert_int_equal(hits, 1);
    assert_true(farthest > 920);
}

RUN_TESTS(TEST(verlet_is_semi_implicit_euler_and_not_explicit), TEST(verlet_keeps_the_energy_of_a_spring),
          TEST(a_stick_shares_its_error_by_mass), TEST(more_passes_stretch_a_hanging_chain_less),
          TEST(a_ball_falls_to_the_floor_and_a_visitor_lifts_it),
          TEST(a_pushed_figure_reports_one_hit_and_stays_on_its_string))
