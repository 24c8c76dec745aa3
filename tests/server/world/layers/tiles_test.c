#include "server/world/scoot.h"
#include "tests/support/rig.h"

static void scoot_falls_off_as_one_over_distance_between_its_two_limits(void **state)
{
    float push = scoot_strength(&(struct scoot_settings){SCOOT_PUSH, 125, 120});
    assert_at(scoot((vec2){30, 40}, push, 120), -90, -120, 1e-4);
    assert_at(scoot((vec2){11, 0}, push, 120), -681.818182, 0, 1e-3);
    assert_at(scoot((vec2){119, 0}, push, 120), -63.025210, 0, 1e-4);
    assert_at(scoot((vec2){0, 0}, push, 120), 0, 0, 0);
    assert_at(scoot((vec2){6, 8}, push, 120), 0, 0, 0);
    assert_at(scoot((vec2){72, 96}, push, 120), 0, 0, 0);

    float pull = scoot_strength(&(struct scoot_settings){SCOOT_PULL, 125, 120});
    assert_at(scoot((vec2){30, 40}, pull, 120), 90, 120, 1e-4);
}

/* One free tile, resting at (30, 40) from a node at the origin. */
static vec2 pushed_tile(int ticks, double damping)
{
    struct rig *rig =
        rig_start("<scene><tiles region='0 0 60 80' columns='1' rows='1' force='125' range='120' "
                  "spring='0' damping='%.9f'/></scene>",
                  damping);
    rig_step_world(rig, (struct visitor[]){visitor_at(0, 0)}, 1, ticks);
    return rig_object(rig, 0, 0);
}

static void a_pushed_tile_follows_the_published_path(void **state)
{
    assert_at(pushed_tile(20, 0), 35.108764, 46.811686, 1e-3);
    assert_at(vec2_scale(vec2_sub(pushed_tile(20, 0), pushed_tile(19, 0)), 60), 28.506934, 38.009245, 1e-3);
    assert_at(pushed_tile(120, 0), 137.437212, 183.249616, 1e-3);
    assert_at(pushed_tile(60, -30 * log(0.95)), 54.880616, 73.174154, 1e-3);
}

static void tiles_rest_at_the_centres_of_their_cells(void **state)
{
    struct rig *rig =
        rig_start("<stage width='800' height='600'/><scene><tiles columns='4' rows='3'/></scene>");
    assert_int_equal(rig_objects(rig, 0)->count, 12);
    assert_at(rig_object(rig, 0, 0), 100, 100, 0);
    assert_at(rig_object(rig, 0, 6), 500, 300, 0);
}

static const char SMALL_FIELD[] =
    "<stage width='400' height='300'/><scene><tiles columns='37' rows='29' %s/></scene>";

static void disturbed_tiles_settle_exactly_home(void **state)
{
    struct rig *rig = rig_start(SMALL_FIELD, "");
    uint64_t at_rest = scene_hash(world_scene(&rig->engine->world), 0);
    rig_step_world(rig, (struct visitor[]){visitor_at(200, 150)}, 1, 60);
    assert_int_not_equal(scene_hash(world_scene(&rig->engine->world), 0), at_rest);
    rig_step_world(rig, NULL, 0, 900);
    assert_int_equal(scene_hash(world_scene(&rig->engine->world), 0), at_rest);
}

static void no_tile_passes_the_speed_cap(void **state)
{
    struct rig *rig = rig_start(SMALL_FIELD, "force='100000' max-speed='120' spring='0'");
    vec2 before = rig_object(rig, 0, 500);
    rig_step_world(rig, (struct visitor[]){visitor_at(before.x - 30, before.y)}, 1, 10);
    assert_at(rig_object(rig, 0, 500), before.x + 20, before.y, 1e-3);
}

RUN_TESTS(TEST(scoot_falls_off_as_one_over_distance_between_its_two_limits),
          TEST(a_pushed_tile_follows_the_published_path), TEST(tiles_rest_at_the_centres_of_their_cells),
          TEST(disturbed_tiles_settle_exactly_home), TEST(no_tile_passes_the_speed_cap))
