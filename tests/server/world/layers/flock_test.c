#include "proto/base/maths.h"
#include "server/world/school.h"
#include "tests/support/rig.h"

static const struct points *fish_of(const struct rig *rig)
{
    return &world_scene(&rig->engine->world)->layers[0]->batches[0].points;
}

static void the_grid_finds_what_all_pairs_do(void **state)
{
    enum { COUNT = 500 };
    struct arena arena = {0};
    struct random chance = {1};
    struct rect region = {100, 50, 900, 400};
    struct member members[COUNT];
    struct school school = school_make(&arena, region, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        members[i] = (struct member){random_point(&chance, region), {1, 0}};
    for (int sight_px = 3; sight_px < 100; sight_px *= 3) {
        school_sort(&school, members, (struct senses){(float)sight_px, 1});
        for (size_t i = 0; i < COUNT; i++) {
            int near = -1;
            for (size_t j = 0; j < COUNT; j++)
                near += vec2_distance(members[i].at, members[j].at) < (float)sight_px;
            assert_near(school_company(&school, i, members[i].at).count, near, 0);
        }
    }
    arena_free(&arena);
}

struct manners {
    double agreement, nearest_px, at_walls;
};

static struct manners manners_of(const char *attributes)
{
    struct rig *rig = rig_start("<scene><flock size='40' count='150' %s/></scene>", attributes);
    rig_step_world(rig, NULL, 0, 1500);
    const struct points *fish = fish_of(rig);
    struct manners manners = {0};
    for (size_t i = 0; i < fish->count; i++) {
        size_t nearest = !i;
        for (size_t j = 0; j < fish->count; j++)
            if (j != i && vec2_distance(rig_object(rig, 0, i), rig_object(rig, 0, j)) <
                              vec2_distance(rig_object(rig, 0, i), rig_object(rig, 0, nearest)))
                nearest = j;
        manners.agreement += cos(2 * M_PI * (fish->angle[i] - fish->angle[nearest])) / fish->count;
        manners.nearest_px +=
            vec2_distance(rig_object(rig, 0, i), rig_object(rig, 0, nearest)) / (double)fish->count;
        manners.at_walls += !rect_contains((struct rect){4, 4, 1912, 1072}, rig_object(rig, 0, i));
    }
    return manners;
}

static void they_school_and_keep_off_each_other_and_the_edges(void **state)
{
    struct manners usual = manners_of("");
    assert_true(usual.agreement > 0.8);
    assert_in_range(usual.nearest_px, 20, 50);
    assert_in_range(usual.at_walls, 0, 2);
    assert_true(manners_of("alignment='0' cohesion='0'").agreement < 0.4);
    assert_true(manners_of("separation='0'").nearest_px < 0.6 * usual.nearest_px);
}

static int count_near(const struct rig *rig, vec2 at, float distance_px)
{
    int count = 0;
    for (uint32_t i = 0; i < fish_of(rig)->count; i++)
        count += vec2_distance(rig_object(rig, 0, i), at) < distance_px;
    return count;
}

static void they_gather_to_one_who_is_still_and_dart_when_that_one_moves(void **state)
{
    struct rig *rig = rig_start("<scene><flock size='40' count='150'/></scene>");
    struct visitor visitor = visitor_at(960, 540);
    rig_step_world(rig, &visitor, 1, 1800);
    /* Spread evenly, there would be seven. */
    int gathered = count_near(rig, visitor.position_px, 180);
    assert_true(gathered > 25);
    visitor.velocity_px_s.x = 200;
    rig_step_world(rig, &visitor, 1, 90);
    assert_true(count_near(rig, visitor.position_px, 180) < gathered / 5);
}

static void an_angle_is_within_its_stated_error(void **state)
{
    for (int i = -499; i < 500; i++)
        assert_near(maths_turns((vec2){3 * cosf(i * 0.002 * M_PI), 3 * sinf(i * 0.002 * M_PI)}), i / 1000.0,
                    0.00003);
}

RUN_TESTS(TEST(the_grid_finds_what_all_pairs_do), TEST(they_school_and_keep_off_each_other_and_the_edges),
          TEST(they_gather_to_one_who_is_still_and_dart_when_that_one_moves),
          TEST(an_angle_is_within_its_stated_error))
