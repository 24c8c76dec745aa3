#include "tests/support/rig.h"

#define SCENES "<scene name='a'/><scene name='b'/><scene name='c'/>"

static const char *scene(const struct rig *rig)
{
    return world_scene(&rig->engine->world)->settings->name;
}

static void set_clock(struct rig *rig, const char *moment)
{
    struct input input = {.kind = INPUT_CLOCK};
    assert_true(calendar_parse_moment(moment, &input.local_minute));
    engine_input(rig->engine, &input, NULL);
}

static void a_playlist_moves_on_by_time_and_cross_fades(void **state)
{
    struct rig *rig = rig_start(SCENES "<playlist seconds='10' fade='2'/>");
    rig_tick(rig, 600);
    assert_string_equal(scene(rig), "a");
    rig_tick(rig, 60);
    assert_string_equal(scene(rig), "b");
    struct frame frame = engine_frame(rig->engine);
    assert_int_equal(frame.sheet_count, 2);
    assert_near(frame.opacity[1], 0.5, 1e-3);
    rig_tick(rig, 1300);
    assert_string_equal(scene(rig), "a");
    assert_int_equal(engine_frame(rig->engine).sheet_count, 1);
}

static void a_playlist_moves_on_by_visitors(void **state)
{
    struct rig *rig = rig_start(
        SCENES "<source timeout='off'/><playlist fade='0'><play scene='c' visitors='2' seconds='off'/>"
               "<play scene='b' present='3'/><play scene='a'/></playlist>");
    static const char *const expected[] = {"c", "b", "a"};
    for (int id = 0; id < 3; id++) {
        rig_osc(rig, "/scoot/node", "iff", id, 0.1 * id, 0.5);
        rig_tick(rig, 300);
        assert_string_equal(scene(rig), expected[id]);
    }
}

static void ghosts_take_over_an_empty_room_until_somebody_comes(void **state)
{
    struct rig *rig = rig_start(
        "<scene name='a'/><scene name='b'><flinch count='500'/></scene><idle scene='b' after='5'/>");
    uint64_t at_rest = scene_hash(rig->engine->world.scenes[1], 0);
    rig_tick(rig, 300);
    assert_string_equal(scene(rig), "a");
    rig_tick(rig, 300);
    assert_string_equal(scene(rig), "b");
    assert_int_not_equal(scene_hash(rig->engine->world.scenes[1], 0), at_rest);
    assert_int_equal(rig->engine->tracker.nodes.entered, 0);
    rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    rig_tick(rig, 1);
    assert_string_equal(scene(rig), "a");
}

static void a_show_started_at_any_hour_is_right_from_its_first_frame(void **state)
{
    static const struct {
        const char *moment, *scene;
        float brightness;
    } cases[] = {{"tue 09:59", "a", 0}, {"tue 10:00", "a", 1}, {"fri 17:59", "a", 1},
                 {"fri 18:00", "b", 0}, {"mon 12:00", "a", 0}, {"sun 23:00", "b", 1},
                 {"mon 01:59", "b", 1}, {"mon 02:00", "b", 0}, {"sun 01:00", "b", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_start(
            SCENES
            "<open days='tue-fri' from='10:00' to='18:00'/><open days='Sunday' from='22:00' to='2:00'/>"
            "<playlist><play scene='a' from='6:00' to='18:00'/><play scene='b' from='18:00' "
            "to='6:00'/></playlist>");
        set_clock(rig, cases[i].moment);
        rig_tick(rig, 1);
        assert_string_equal(scene(rig), cases[i].scene);
        assert_near(engine_frame(rig->engine).brightness, cases[i].brightness, 0);
        assert_int_equal(engine_frame(rig->engine).sheet_count, 1);
    }
}

static void closing_fades_to_black(void **state)
{
    struct rig *rig = rig_start(SCENES "<open to='18:00'/>");
    set_clock(rig, "17:59");
    rig_tick(rig, 1);
    set_clock(rig, "18:00");
    rig_tick(rig, 90);
    assert_near(engine_frame(rig->engine).brightness, 0.5, 1e-3);
}

static void mistakes_in_a_programme_are_named(void **state)
{
    assert_contains(refusal_of(SCENES "<playlist>\n<play scene='bb'/></playlist>"),
                    "show.xml:2: the show has no scene \"bb\"; the nearest is \"b\"");
    assert_contains(refusal_of(SCENES "<open from='25:00'/>"), "a time of day");
    assert_contains(refusal_of(SCENES "<open days='mon-fir'/>"), "days, such as");
}

RUN_TESTS(TEST(a_playlist_moves_on_by_time_and_cross_fades), TEST(a_playlist_moves_on_by_visitors),
          TEST(ghosts_take_over_an_empty_room_until_somebody_comes),
          TEST(a_show_started_at_any_hour_is_right_from_its_first_frame), TEST(closing_fades_to_black),
          TEST(mistakes_in_a_programme_are_named))
