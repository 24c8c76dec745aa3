#include "server/daemon/undo.h"
#include "tests/support/rig.h"

static const char *value_at(const struct rig *rig, const char *address)
{
    static struct buffer text;
    struct part part;
    struct error error;
    if (!path_find(engine_draft(rig->engine), address, &part, &error))
        fail_msg("%s", error.text);
    text.size = 0;
    param_format(part.param, part.element, &text);
    return buffer_text(&text);
}

static void a_packed_colour_may_be_a_negative_integer(void **state)
{
    struct rig *rig = rig_start("<scene name='a'/>");
    assert_true(rig_osc(rig, "/scoot/scenes/a/background", "i", (int32_t)0xff8000ff));
    assert_contains(value_at(rig, "/scoot/scenes/a/background"), "#ff8000");
}

static void the_last_of_many_choices_has_an_index_too(void **state)
{
    struct rig *rig = rig_start("<source/><scene/>");
    assert_true(rig_osc(rig, "/scoot/sources/1/dialect", "i", 8));
    assert_contains(value_at(rig, "/scoot/sources/1/dialect"), "pose");
    assert_false(rig_osc(rig, "/scoot/sources/1/dialect", "i", 9));
}

static void a_pattern_sets_every_parameter_that_it_matches(void **state)
{
    struct rig *rig = rig_start(
        "<scene name='a1'><tiles/></scene><scene name='a2'><tiles/></scene><scene name='b'><wells/></scene>");
    assert_true(rig_osc(rig, "/scoot/scenes/*/tiles/force", "f", 7.0));
    assert_string_equal(value_at(rig, "/scoot/scenes/a1/tiles/force"), "7");
    assert_string_equal(value_at(rig, "/scoot/scenes/a2/tiles/force"), "7");
    assert_true(rig_osc(rig, "/scoot/live/scenes/?[2-5]/{wave,tiles}/force", "f", 9.0));
    assert_string_equal(value_at(rig, "/scoot/scenes/a1/tiles/force"), "7");
    assert_string_equal(value_at(rig, "/scoot/scenes/a2/tiles/force"), "9");
    assert_false(rig_osc(rig, "/scoot/scenes/*/wave/force", "f", 7.0));
    assert_contains(rig->fault.cause.text, "matches no parameter");
}

static void names_that_are_spelt_alike_have_addresses_of_their_own(void **state)
{
    struct rig *rig =
        rig_start("<scene name='a b' background='#111111'/><scene name='a_b' background='#222222'/>"
                  "<scene name='c d' background='#333333'/><scene name='c/d' background='#444444'/>");
    assert_string_equal(value_at(rig, "/scoot/scenes/a_b~1/background"), "#111111");
    assert_string_equal(value_at(rig, "/scoot/scenes/a_b/background"), "#222222");
    assert_string_equal(value_at(rig, "/scoot/scenes/c_d/background"), "#333333");
    assert_string_equal(value_at(rig, "/scoot/scenes/c_d~4/background"), "#444444");
}

static void a_refusal_speaks_of_the_parameter_and_of_no_file(void **state)
{
    struct rig *rig = rig_start("<scene name='a'><swarm/></scene>");
    assert_false(rig_osc(rig, "/scoot/scenes/a/swarm/force", "f", -5.0));
    assert_contains(rig->fault.cause.text, "force cannot be \"-5\": expected a number from 0");
    assert_null(strchr(rig->fault.cause.text, '<'));
}

static void a_part_is_renamed_unless_the_name_is_taken(void **state)
{
    struct rig *rig = rig_start(
        "<zone name='a' points='0,0 9,0 0,9' dwell='7'/><zone name='b' points='0,0 9,0 0,9'/><scene/>");
    assert_false(rig_osc(rig, "/scoot/rename", "ss", "/scoot/zones/a", "b"));
    assert_false(rig_osc(rig, "/scoot/rename", "ss", "/scoot/zones", "c"));
    assert_true(rig_osc(rig, "/scoot/rename", "ss", "/scoot/zones/a", "door"));
    assert_string_equal(value_at(rig, "/scoot/zones/door/dwell"), "7");
}

static float x_from(struct rig *rig, const char *host, int id)
{
    host_parse(host, &rig->from.host);
    bool is_heard = rig_osc(rig, "/scoot/node", "iff", id, 0.25, 0.5);
    rig->from.host = HOST_LOOPBACK;
    return is_heard ? rig_node(rig, id)->raw_px.x : NAN;
}

static void claiming_a_source_for_one_tracker_changes_nothing_for_others(void **state)
{
    static const char *const cases[][2] = {
        {"", "/scoot/sources"},
        {"<source name='all'><exclude points='0,0 9,0 0,9'/></source>", "/scoot/sources/all"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_start("%s<scene/>", cases[i][0]);
        assert_true(rig_osc(rig, "/scoot/claim", "sssss", cases[i][1], "name", "own", "from", "10.0.0.1"));
        assert_true(rig_osc(rig, "/scoot/sources/own/range/x", "ff", 0.0, 0.5));
        assert_near(x_from(rig, "10.0.0.1", 1), 960, 0);
        assert_near(x_from(rig, "10.0.0.2", 2), 480, 0);
        for (size_t source = 0; source < 2; source++)
            assert_int_equal(show_source_at(engine_show(rig->engine), source)->exclusions.count, i);
    }
    struct rig *rig = rig_start("<source from='10.0.0.9'/><scene/>");
    assert_true(rig_osc(rig, "/scoot/claim", "sss", "/scoot/sources", "from", "127.0.0.1"));
    assert_true(isnan(x_from(rig, "10.0.0.2", 2)));
}

static void all_the_moves_of_one_fader_are_one_step_to_undo(void **state)
{
    static const struct {
        const char *json;
        int64_t time_ms;
        size_t steps;
    } edits[] = {{"{\"/scoot/nodes/merge\":1}", 0, 1},
                 {"{\"/scoot/nodes/merge\":2}", 500, 1},
                 {"{\"/scoot/nodes/merge\":3}", 1000, 1},
                 {"{\"/scoot/nodes/merge\":4}", 2000, 2},
                 {"{\"/scoot/nodes/max\":4}", 2001, 3},
                 {"{\"/scoot/remove\":\"/scoot/nodes/max\"}", 2002, 4},
                 {"{\"/scoot/remove\":\"/scoot/nodes/merge\"}", 2003, 5}};
    struct rig *rig = rig_start("<scene/>");
    struct undo undo = {0};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        struct arrival edit = {PACKET_JSON, rig->from, (const uint8_t *)edits[i].json, strlen(edits[i].json)};
        undo_note_edit(&undo, engine_draft(rig->engine), &edit, 1000 * edits[i].time_ms);
        assert_true(rig_bytes(rig, PACKET_JSON, edit.data, edit.size));
        assert_int_equal(undo.count, edits[i].steps);
    }
    static const char *const merges[] = {"4", "4", "4", "3", "0"};
    for (size_t i = 0; i < COUNT_OF(merges); i++) {
        engine_input(rig->engine, &(struct input){INPUT_SHOW, .show = undo_take(&undo)}, &rig->fault);
        assert_string_equal(value_at(rig, "/scoot/nodes/merge"), merges[i]);
    }
    assert_null(undo_take(&undo));
    undo_free(&undo);
}

RUN_TESTS(TEST(a_packed_colour_may_be_a_negative_integer), TEST(the_last_of_many_choices_has_an_index_too),
          TEST(a_pattern_sets_every_parameter_that_it_matches),
          TEST(names_that_are_spelt_alike_have_addresses_of_their_own),
          TEST(a_refusal_speaks_of_the_parameter_and_of_no_file),
          TEST(a_part_is_renamed_unless_the_name_is_taken),
          TEST(claiming_a_source_for_one_tracker_changes_nothing_for_others),
          TEST(all_the_moves_of_one_fader_are_one_step_to_undo))
