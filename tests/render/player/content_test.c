/* Links, water, smoke and sprites, as both back ends draw them. */
#include "tests/support/studio.h"

static const enum backend_choice BACKENDS[] = {BACKEND_CPU, BACKEND_GPU};

static void stand(struct studio *studio, int ticks, int count, const double places[][2])
{
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < count; i++)
            rig_osc(studio->rig, "/scoot/node", "iff", i, places[i][0] + 1e-5 * (tick % 2), places[i][1]);
        studio_tick(studio, 1);
    }
}

static void only_those_who_stand_close_are_linked_and_a_link_fades_when_they_part(void **state)
{
    struct studio *studio =
        studio_open(rig_start("<stage width='400' height='200'/><scene><links within='150' quiver='0' "
                              "width='2' palette='#0f0'/></scene>"),
                    BACKEND_CPU);
    stand(studio, 30, 3, (const double[][2]){{0.1, 0.5}, {0.35, 0.5}, {0.9, 0.5}});
    assert_pixel(studio_draw(studio, NULL, 0), 90, 100, 0, 255, 0);
    assert_pixel(&studio->picture, 250, 100, 0, 0, 0);
    stand(studio, 60, 2, (const double[][2]){{0.1, 0.5}, {0.52, 0.5}});
    assert_pixel(studio_draw(studio, NULL, 0), 90, 100, 0, 0, 0);
}

static void water_bends_what_is_behind_it_alike_on_two_screens(void **state)
{
    for (size_t i = 0; i < COUNT_OF(BACKENDS); i++) {
        struct studio *studio = studio_open(
            rig_start("<stage width='400' height='200'/><screen name='right' region='200 0 200 200'/><scene>"
                      "<image file='quarters.png' fit='stretch'/><ripples palette='#00000000' cells='3000' "
                      "bend='400'/></scene>"),
            BACKENDS[i]);
        studio_tick(studio, 1);
        studio_draw(studio, NULL, 0);
        struct bitmap still = studio_keep(studio);
        stand(studio, 12, 1, (const double[][2]){{0.47, 0.4}});
        studio_draw(studio, NULL, 0);
        struct bitmap whole = studio_keep(studio);
        assert_true(mean_difference(&whole, &still, 0) > 1);
        assert_near(mean_difference(studio_draw(studio, "right", 0), &whole, 200), 0, 0.3);
        bitmap_free(&still);
        bitmap_free(&whole);
    }
}

static void smoke_hides_what_is_behind_until_it_is_cleared_and_closes_again(void **state)
{
    struct studio *studio =
        studio_open(rig_start("<stage width='400' height='200'/><scene background='#f00'><smoke cells='2000' "
                              "close='1' clear='60' "
                              "palette='#0000ff00 #0000ff00 #00f #00f #00f #00f'/></scene>"),
                    BACKEND_CPU);
    studio_tick(studio, 1);
    assert_near(bitmap_get(studio_draw(studio, NULL, 0), 200, 100).r, 0, 0.01);
    stand(studio, 30, 1, (const double[][2]){{0.5, 0.5}});
    assert_pixel(studio_draw(studio, NULL, 0), 200, 100, 255, 0, 0);
    studio_tick(studio, 300);
    assert_near(bitmap_get(studio_draw(studio, NULL, 0), 200, 100).r, 0, 0.01);
}

/* Of all that is not black. */
static vec2 extent_of(const struct bitmap *picture)
{
    vec2 least = {1e4f, 1e4f};
    vec2 most = {0, 0};
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            if (bitmap_get(picture, x, y).r < 0.5f)
                continue;
            least = (vec2){lesser(least.x, (float)x), lesser(least.y, (float)y)};
            most = (vec2){greater(most.x, (float)x + 1), greater(most.y, (float)y + 1)};
        }
    }
    return vec2_sub(most, least);
}

static void a_sprite_keeps_its_proportions_and_colour_and_faces_as_it_is_told(void **state)
{
    static const struct {
        const char *attributes;
        float width, height;
    } cases[] = {{"facing='upright'", 90, 30},
                 {"", 30, 90},
                 {"streak='0.001'", 30, 90},
                 {"streak='0.001' facing='upright'", 90, 30},
                 {"frames='3' facing='upright'", 90, 90}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        struct studio *studio =
            studio_open(rig_start("<stage width='300' height='300'/><scene background='#003'><swarm "
                                  "sprite='bar.png' size='90' current='0' "
                                  "drift='0 40' drag='50' %s><object at='150 130'/></swarm></scene>",
                                  cases[i / 2].attributes),
                        BACKENDS[i % 2]);
        studio_tick(studio, 30);
        assert_at(extent_of(studio_draw(studio, NULL, 0)), cases[i / 2].width, cases[i / 2].height, 1.5);
        assert_pixel(&studio->picture, 150, 150, 255, 128, 0);
    }
}

static void sizes_spread_as_far_as_they_are_told_to(void **state)
{
    static const char *const layers[] = {"swarm", "flinch", "flock"};
    for (size_t i = 0; i < 2 * COUNT_OF(layers); i++) {
        struct rig *rig = rig_start("<scene><%s sprite='bar.png' count='300' %s/></scene>", layers[i / 2],
                                    i % 2 ? "spread='0.3'" : "");
        const struct batch *batch = world_scene(&rig->engine->world)->sheet.batches;
        vec2 range = {9, 0};
        for (size_t j = 0; j < batch->points.count; j++) {
            range = (vec2){lesser(range.x, batch->scale[j]), greater(range.y, batch->scale[j])};
            assert_int_equal(batch->color[j], 0xffffffff);
        }
        assert_at(range, i % 2 ? 0.7 : 1, i % 2 ? 1.3 : 1, 0.02);
    }
}

static void the_marionettes_do_not_overlap_on_a_portrait_stage(void **state)
{
    struct rig *rig = rig_start(
        "<stage width='1080' height='3840'/><scene><ragdoll ropes='0' cloths='0' balls='0'/></scene>");
    const struct points *joints = rig_objects(rig, 0);
    size_t each = joints->count / 3;
    for (size_t i = 0; i < joints->count; i++)
        assert_in_range(joints->x[i], 360 * (i / each), 360 * (i / each + 1));
}

RUN_TESTS(TEST(the_marionettes_do_not_overlap_on_a_portrait_stage),
          TEST(only_those_who_stand_close_are_linked_and_a_link_fades_when_they_part),
          TEST(water_bends_what_is_behind_it_alike_on_two_screens),
          TEST(smoke_hides_what_is_behind_until_it_is_cleared_and_closes_again),
          TEST(a_sprite_keeps_its_proportions_and_colour_and_faces_as_it_is_told),
          TEST(sizes_spread_as_far_as_they_are_told_to))
