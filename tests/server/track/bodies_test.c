#include "tests/support/rig.h"

#include "tools/feed/figure.h"
#include "tools/feed/voice.h"

#define STAGE "<stage width='400' height='200'/>"

static const struct body *body_of(const struct rig *rig, size_t i)
{
    assert_true(i < engine_visitors(rig->engine)->count);
    return engine_visitors(rig->engine)->items[i].body;
}

static void say_square(struct rig *rig, int round, double side)
{
    double low = 0.5 - side / 2;
    double high = 0.5 + side / 2;
    rig_add(rig, "/tuio2/frm", "i", round);
    rig_add(rig, "/tuio2/bnd", "iff", 7, 0.5, 0.5);
    rig_add(rig, "/tuio2/ocg", "iffffffff", 7, low, low, high, low, high, high, low, high);
    assert_true(rig_osc(rig, "/tuio2/alv", "i", 7));
}

static void the_contour_of_a_late_round_is_dropped_with_it(void **state)
{
    struct rig *rig = rig_start(STAGE "<source bodies='yes'/><scene/>");
    say_square(rig, 9, 0.5);
    say_square(rig, 8, 0.1);
    rig_tick(rig, 1);
    assert_near(polygon_area(body_outline(body_of(rig, 0))), 200 * 100, 1);
    say_square(rig, 10, 0.1);
    rig_tick(rig, 30);
    assert_near(polygon_area(body_outline(body_of(rig, 0))), 40 * 20, 1);
}

static void a_contour_counts_only_where_the_source_asks_and_is_calibrated(void **state)
{
    struct rig *rig = rig_start(STAGE "<scene/>");
    say_square(rig, 0, 0.5);
    rig_tick(rig, 1);
    assert_null(body_of(rig, 0));
    rig = rig_start(STAGE "<source bodies='yes'><range x='1 0'/></source><zone name='z' points='0,99 120,99 "
                          "120,101'/><scene/>");
    say_square(rig, 0, 0.5);
    rig_tick(rig, 1);
    assert_int_equal(body_of(rig, 0)->outline_count, 4);
    assert_near(body_outline(body_of(rig, 0)).points[0].x, 300, 0);
    assert_int_equal(engine_zone_count(rig->engine, 0), 1);

    rig = rig_start(STAGE "<source bodies='yes'/><scene/>");
    assert_true(rig_osc(rig, "TSPS/personUpdated/", "iiffffffffffffffff", 1, 0, 0.5, 0.5, 0., 0., 0., 0., 0.,
                        0., 0., 0., 0.1, 0.2, 0.9, 0.2, 0.5, 0.8));
    rig_tick(rig, 1);
    assert_near(body_outline(body_of(rig, 0)).points[2].y, 160, 1e-4);
}

static void hear(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    assert_true(rig_bytes(context, format, data, size));
}

/* Two people who stand and wave. */
static uint64_t wave(struct rig *rig, const char *dialect, int ticks)
{
    struct voice voice;
    struct position people[] = {{1, {0.3f, 0.4f}}, {2, {0.7f, 0.4f}}};
    assert_true(voice_init(&voice, dialect, hear, rig, NULL));
    voice.frame = (int32_t)engine_now(rig->engine);
    while (ticks-- > 0) {
        voice_say(&voice, &(struct positions){people, 2});
        rig_tick(rig, 1);
    }
    voice_free(&voice);
    return engine_hash(rig->engine);
}

static void two_skeletons_are_two_visitors(void **state)
{
    struct rig *rig = rig_start(STAGE "<scene/>");
    wave(rig, "pose", 9);
    assert_int_equal(engine_census(rig->engine).entered, 2);
    assert_near(engine_visitors(rig->engine)->items[1].position_px.x, 280, 0.01);
    assert_false(rig_osc(rig, "/poses/arr", "iiif", 640, 480, 2, 1.0));

    union osc_value values[1 + 33 * 4] = {{.i = 1}, [1 + 15 * 4].f = 0.25f, {.f = 0.5f}, {0}, {.f = 0.9f}};
    char types[COUNT_OF(values) + 1] = "i";
    memset(types + 1, 'f', COUNT_OF(values) - 1);
    rig = rig_start(STAGE "<scene/>");
    packet_write(&rig->writer, "/mediapipe/pose", types, values);
    assert_true(rig_flush(rig));
    rig_tick(rig, 1);
    assert_int_equal(body_of(rig, 0)->joints_seen, 1 << JOINT_LEFT_WRIST);
    assert_near(body_of(rig, 0)->points[JOINT_LEFT_WRIST].x, 100, 0);
    assert_true(rig_osc(rig, "/mediapipe/pose", "i", 0));
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 0);
}

static void nothing_rests_inside_a_body_and_all_returns_when_it_has_gone(void **state)
{
    static const char *const layers[] = {"tiles columns='80' rows='40'", "flinch count='900'",
                                         "swarm count='900' life='0'"};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        struct rig *rig = rig_start(STAGE "<scene><%s force='0'/></scene>", layers[i]);
        uint64_t at_rest = scene_hash(world_scene(&rig->engine->world), 0);
        struct body body = figure_make(1, (vec2){200, 80}, (vec2){300, 300}, 0);
        rig_step_world(rig, &(struct visitor){0, 1, .body = &body}, 1, 120);
        const struct points *objects = rig_objects(rig, 0);
        for (size_t j = 0; j < objects->count; j++)
            if (objects->y[j] < 196 &&
                polygon_distance(body_outline(&body), (vec2){objects->x[j], objects->y[j]}) > 2 &&
                polygon_contains(body_outline(&body), (vec2){objects->x[j], objects->y[j]}))
                fail_msg("%s at %g, %g", layers[i], objects->x[j], objects->y[j]);
        rig_step_world(rig, NULL, 0, 900);
        assert_true(i == 2 || scene_hash(world_scene(&rig->engine->world), 0) == at_rest);
    }
}

static void an_arm_moves_each_layer_alike_at_every_width_and_across_a_snapshot(void **state)
{
    static const char *const layers[] = {"tiles", "ripples cells='2000'", "smoke cells='2000'"};
    for (size_t i = 0; i < 2 * COUNT_OF(layers); i++) {
        const char *dialect = i % 2 ? "pose" : "outline";
        char xml[256];
        snprintf(xml, sizeof xml, STAGE "<source bodies='no'/><scene><%s/></scene>", layers[i / 2]);
        struct rig *rig = rig_start("%s", xml);
        wave(rig, dialect, 40);
        uint64_t as_points = scene_hash(world_scene(&rig->engine->world), 0);

        snprintf(xml, sizeof xml, STAGE "<scene><%s/></scene>", layers[i / 2]);
        rig = rig_start_show(show_from(xml, NULL), NULL, SIMD_SCALAR);
        uint64_t expected = wave(rig, dialect, 40);
        assert_int_not_equal(scene_hash(world_scene(&rig->engine->world), 0), as_points);

        struct buffer snapshot = {0};
        wave(rig = rig_start("%s", xml), dialect, 20);
        engine_save(rig->engine, &snapshot);
        rig = rig_start("%s", xml);
        assert_int_equal(engine_restore(rig->engine, reader_over(snapshot.data, snapshot.size)), RESTORED);
        assert_int_equal(wave(rig, dialect, 20), expected);
        buffer_free(&snapshot);
    }
}

static void a_script_reads_them(void **state)
{
    rig_file("p.lua", "function update() local v = visitors[1] set('variables/n/value', v.joints and "
                      "v.joints.nose.x or #v.outline) end");
    for (int i = 0; i < 2; i++) {
        struct rig *rig = rig_start(STAGE "<variable name='n'/><scene><script file='p.lua'/></scene>");
        wave(rig, i ? "pose" : "outline", 1);
        assert_near(strtod(variable_find(engine_show(rig->engine)->variables, "n", NULL)->value, NULL),
                    i ? 120 : 46, 0.01);
    }
}

static void a_lidar_stands_where_it_is_placed_and_a_password_is_refused(void **state)
{
    struct rig *rig =
        rig_start(STAGE "<source lidar='hokuyo:localhost'/><source lidar='ldrobot:/dev/x'><place facing='90' "
                        "span='4'/></source><scene/>");
    static const double expected[][2] = {{160, 120}, {400, 0}};
    for (size_t i = 0; i < 2; i++) {
        struct point2 at;
        assert_true(homography_apply(&show_source_at(engine_show(rig->engine), i)->to_stage,
                                     (struct point2){2, 1}, &at));
        assert_near(at.x, expected[i][0], 1e-3);
        assert_near(at.y, expected[i][1], 1e-3);
    }
    static const char *const leaks[] = {"rtsp://ann:hush@localhost/a",  "ann:hush@localhost/a",
                                        "rtsp:/ann:hush@localhost",     "rtsp://ann:hush/1@localhost",
                                        "rtsp://localhost/a?pass=hush", "rtsp://localhost/a?PASSWD=hush"};
    for (size_t i = 0; i < COUNT_OF(leaks); i++) {
        char show[128];
        snprintf(show, sizeof show, "<source camera='%s'/><scene/>", leaks[i]);
        const char *refusal = refusal_of(show);
        assert_contains(refusal, "password-file");
        assert_null(strstr(refusal, "hush"));
    }
    struct sensor_name name;
    assert_true(sensor_name_camera("rtsp://ann@localhost:554/live@1", &name, NULL));
    assert_string_equal(name.user_end, "@localhost:554/live@1");
    assert_true(sensor_name_camera("clip.y4m", &name, NULL) && sensor_is_file(name.kind));
    assert_contains(refusal_of("<source lidar='sick:x'/><scene/>"), "hokuyo:");
}

RUN_TESTS(TEST(the_contour_of_a_late_round_is_dropped_with_it),
          TEST(a_contour_counts_only_where_the_source_asks_and_is_calibrated),
          TEST(two_skeletons_are_two_visitors),
          TEST(nothing_rests_inside_a_body_and_all_returns_when_it_has_gone),
          TEST(an_arm_moves_each_layer_alike_at_every_width_and_across_a_snapshot), TEST(a_script_reads_them),
          TEST(a_lidar_stands_where_it_is_placed_and_a_password_is_refused))
