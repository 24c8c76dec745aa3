#include "server/world/gaze.h"
#include "tests/support/rig.h"

static struct gaze choose(const vec2 *places, size_t count, struct gaze previous)
{
    static struct grid grid;
    static struct visitors visitors;
    for (visitors.count = 0; visitors.count < count; visitors.count++)
        visitors.items[visitors.count].position_px = places[visitors.count];
    grid_build(&grid, (vec2){800, 600}, 120, &visitors);
    return gaze_choose(&grid, previous);
}

static void the_gaze_has_the_published_values(void **state)
{
    struct gaze lone = choose((vec2[]){{400, 300}}, 1, (struct gaze){0});
    assert_true(lone.column == 3 && lone.row == 2 && lone.score == 1);
    assert_at(lone.target, 400, 300, 0);

    struct gaze group =
        choose((vec2[]){{100, 100}, {130, 110}, {250, 130}, {700, 500}, {710, 510}}, 5, (struct gaze){0});
    assert_true(group.column == 1 && group.row == 0 && group.score == 3);
    assert_at(group.target, 160, 113.333333, 1e-4);
}

static void the_old_winner_keeps_a_tie(void **state)
{
    struct gaze first = choose((vec2[]){{700, 500}}, 1, (struct gaze){0});
    assert_at(choose((vec2[]){{100, 100}, {700, 500}}, 2, first).target, 700, 500, 0);
    assert_at(choose((vec2[]){{100, 100}, {700, 500}}, 2, (struct gaze){0}).target, 100, 100, 0);
}

static void the_pupil_eases_to_the_larger_group_and_rests_when_alone(void **state)
{
    struct rig *rig = rig_start("<scene><eye/></scene>");
    struct visitor crowd[] = {visitor_at(100, 540), visitor_at(1800, 530), visitor_at(1800, 550)};
    for (int tick = 0; tick < 120; tick++) {
        float before = rig_object(rig, 0, 0).x;
        rig_step_world(rig, crowd, 3, 1);
        assert_near(rig_object(rig, 0, 0).x - before, 12.5, 12.5);
    }
    assert_true(rig_object(rig, 0, 0).x > 1060);
    rig_step_world(rig, NULL, 0, 900);
    assert_at(rig_object(rig, 0, 0), 960, 540, 0.01);
}

/* The lead passes to and fro between the neighbourhoods of columns 7 and 8. */
static void the_gaze_is_patient_between_neighbouring_cells(void **state)
{
    struct rig *rig = rig_start("<scene><eye patience='10'/></scene>");
    struct visitor crowd[] = {visitor_at(730, 540), visitor_at(960, 540), visitor_at(950, 540),
                              visitor_at(1190, 540), visitor_at(730, 540)};
    rig_step_world(rig, crowd, 5, 180);
    for (int turn = 0; turn < 6; turn++) {
        crowd[4] = visitor_at(turn % 2 ? 730 : 1190, 540);
        rig_step_world(rig, crowd, 5, 30);
        assert_true(rig_object(rig, 0, 0).x < 960);
    }
}

RUN_TESTS(TEST(the_gaze_has_the_published_values), TEST(the_old_winner_keeps_a_tie),
          TEST(the_pupil_eases_to_the_larger_group_and_rests_when_alone),
          TEST(the_gaze_is_patient_between_neighbouring_cells))
