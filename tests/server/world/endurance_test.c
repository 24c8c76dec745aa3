#include "tests/support/rig.h"

/* Each layer, small enough for an hour to pass quickly. */
static const char *const LAYERS[] = {
    "<tiles columns='10' rows='6'/>",
    "<swarm count='64' mode='pull'/>",
    "<flinch count='60'/>",
    "<eye cell='200'/>",
    "<wave count='1'/>",
    "<wells count='6' settle='0' trail='0'/>",
    "<orbits count='8' trail='0'/>",
    "<ragdoll figures='1' ropes='1' cloths='0' balls='3'/>",
    "<flock count='5' size='16'/>",
    "<halos/>",
};

static struct rig *start(const char *layer)
{
    return rig_start("<stage width='640' height='360'/><scene>%s</scene>", layer);
}

static void assert_all_in_place(const struct rig *rig)
{
    const struct points *objects = rig_objects(rig, 0);
    for (size_t i = 0; i < objects->count; i++)
        assert_at(((vec2){objects->x[i], objects->y[i]}), 320, 180, 320);
    for (size_t i = 0; i < objects->count; i++)
        assert_near(objects->y[i], 180, 180);

    const struct sheet *sheet = &world_scene(&rig->engine->world)->sheet;
    for (const struct batch *batch = sheet->batches; batch < sheet->batches + sheet->batch_count; batch++)
        for (size_t i = 0; i < batch->points.count; i++)
            assert_true(isfinite(
                (batch->points.value ? batch->points.value[i] : batch->points.x[i] + batch->points.y[i]) +
                (batch->points.level ? batch->points.level[i] : 0)));
}

static void forty_visitors_on_top_of_one_object_lose_nothing(void **state)
{
    static const float offsets[] = {0, 1e-6f, 0.1f, 10.01f};
    for (size_t layer = 0; layer < COUNT_OF(LAYERS); layer++) {
        struct rig *rig = start(LAYERS[layer]);
        for (int tick = 0; tick < 800; tick++) {
            vec2 at = rig_object(rig, 0, rig_objects(rig, 0)->count - 1);
            struct visitor pile[40];
            for (int i = 0; i < 40; i++)
                pile[i] = (struct visitor){i,
                                           i + 1,
                                           {at.x + offsets[tick / 200], at.y},
                                           {-640, 720},
                                           {1e5f, tick % 2 ? 1e5f : -1e5f}};
            rig_step_world(rig, pile, 40, 1);
            assert_all_in_place(rig);
        }
    }
}

static void an_hour_of_visitors_loses_nothing(void **state)
{
    for (size_t layer = 0; layer < COUNT_OF(LAYERS); layer++) {
        struct rig *rig = start(LAYERS[layer]);
        struct random random = {layer};
        for (int second = 0; second < 3600; second++) {
            struct visitor crowd[3];
            for (int i = 0; i < 3; i++) {
                crowd[i] = (struct visitor){i, 1 + i + second / 10,
                                            random_point(&random, (struct rect){-50, -50, 740, 460})};
                crowd[i].velocity_px_s = random_point(&random, (struct rect){-900, -900, 1800, 1800});
                crowd[i].previous_px = vec2_add_scaled(crowd[i].position_px, crowd[i].velocity_px_s, -TICK_S);
            }
            rig_step_world(rig, crowd, random_below(&random, 4), 60);
            assert_all_in_place(rig);
        }
    }
}

/* Returns false if the value is refused. */
static bool try_value(const struct schema *layer, const struct param *param, double value)
{
    char body[200];
    struct error error;
    bool is_thinned = layer == LAYER_SCHEMAS[1] && strcmp(param->name, "count") != 0;
    snprintf(body, sizeof body, "<stage width='640' height='360'/><scene><%s %s %s='%.10g'/></scene>",
             layer->name, is_thinned ? "count='200'" : "", param->name, value);
    struct show *show = show_from(body, &error);
    if (!show)
        return false;
    struct rig *rig = rig_start_show(show, NULL, simd_widest());
    for (int tick = 0; tick < (rig_objects(rig, 0)->count < 100000 ? 30 : 2); tick++) {
        float y = 12 * (float)tick;
        rig_step_world(rig, &(struct visitor){0, 1, {320, y}, {320, y - 12}, {0, 720}}, 1, 1);
    }
    assert_all_in_place(rig);
    return true;
}

/* Every number that a layer takes, at each end of its range, is either refused or harmless. */
static void no_value_in_range_loses_anything(void **state)
{
    int tried = 0;
    for (const struct schema *const *layer = LAYER_SCHEMAS; *layer; layer++) {
        for (const struct param *param = (*layer)->params; param->name; param++) {
            if (param->type > PARAM_TYPE_INTEGER)
                continue;
            tried += try_value(*layer, param, param->min);
            if (param->max < MAX_SCENE_OBJECTS)
                tried += try_value(*layer, param, param->max);
        }
    }
    assert_true(tried > 150);
}

static size_t points_drawn(const char *layer)
{
    const struct sheet *sheet =
        &world_scene(&rig_start_show(show_from(layer, &(struct error){0}), NULL, SIMD_SCALAR)->engine->world)
             ->sheet;
    size_t points = 0;
    for (size_t i = 0; i < sheet->batch_count; i++)
        points += sheet->batches[i].points.count;
    return points;
}

/* A renderer refuses a sheet with more, and would go dark. */
static void no_layer_draws_more_points_than_the_stream_allows_it(void **state)
{
    struct buffer dolls = {0};
    buffer_printf(&dolls, "<scene><ragdoll figures='200' ropes='200' cloths='200' balls='200'>");
    for (int i = 0; i < 200; i++)
        buffer_printf(&dolls, "<figure at='900 400'/><rope at='9 9' to='99 9'/><cloth at='9 9' to='99 "
                              "99'/><ball at='900 400'/>");
    buffer_printf(&dolls, "</ragdoll></scene>");
    const char *const largest[] = {
        buffer_text(&dolls),
        "<scene><wells count='2000' place='random' trail='0.8'/></scene>",
        "<scene><orbits count='1000' suns='16' trail='0.8'/></scene>",
        "<scene><eye count='400'/></scene>",
        "<scene><wave count='7' points='2000'/></scene>",
    };
    for (size_t i = 0; i < COUNT_OF(largest); i++) {
        assert_in_range(points_drawn(largest[i]), 1000, LAYER_MAX_EXTRA_POINTS);
    }
    buffer_free(&dolls);
}

RUN_TESTS(TEST(no_layer_draws_more_points_than_the_stream_allows_it),
          TEST(forty_visitors_on_top_of_one_object_lose_nothing), TEST(an_hour_of_visitors_loses_nothing),
          TEST(no_value_in_range_loses_anything))
