#include "tests/support/rig.h"

static const char CURSOR[] = "/tuio/2Dcur";

/* A frame in which one cursor is alive, at x. */
static void frame(struct rig *rig, int number, int id, double x)
{
    rig_add(rig, CURSOR, "si", "alive", id);
    rig_add(rig, CURSOR, "sifffff", "set", id, x, 0.5, NAN, INFINITY, 0.0);
    assert_true(rig_osc(rig, CURSOR, "si", "fseq", number));
    rig_tick(rig, 1);
}

static void a_still_cursor_stays_until_alive_omits_it(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    for (int number = 1; number < 100; number++)
        frame(rig, number, 0, 0.25);
    assert_at(rig_node(rig, 0)->position_px, 480, 540, 0);
    frame(rig, 100, 1, 0.75);
    assert_null(rig_node(rig, 0));
    assert_int_equal(rig_visible(rig), 1);
}

static void five_seconds_of_silence_hide_a_senders_cursors(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    frame(rig, 1, 0, 0.25);
    rig_tick(rig, 299);
    assert_int_equal(rig_visible(rig), 1);
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 0);
}

static void a_late_frame_is_dropped_and_a_restart_is_not(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    frame(rig, 500, 0, 0.25);
    frame(rig, 400, 0, 0.26);
    assert_near(rig_node(rig, 0)->raw_px.x, 480, 0);
    frame(rig, 399, 0, 0.3);
    assert_near(rig_node(rig, 0)->raw_px.x, 576, 1e-3);
    frame(rig, -1, 0, 0.25);
    assert_near(rig_node(rig, 0)->raw_px.x, 480, 0);
}

static void messages_may_come_unbundled_and_in_any_order(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    assert_true(rig_osc(rig, CURSOR, "sifffffff", "set", 4, 0.25, 0.5, 0.0, 0.0, 0.0, 0.1, 0.1));
    assert_true(rig_osc(rig, CURSOR, ""));
    assert_true(rig_osc(rig, CURSOR, "sii", "alive", 4, 5));
    assert_true(rig_osc(rig, CURSOR, "si", "fseq", 1));
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 1);
    assert_at(rig_node(rig, 4)->raw_px, 480, 540, 0);
}

static void one_fseq_may_close_several_profiles(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    for (int present = 1; present >= 0; present--) {
        rig_add(rig, CURSOR, "si", "alive", 1);
        rig_add(rig, "/tuio/2Dblb", present ? "si" : "s", "alive", 2);
        rig_add(rig, "/tuio/2Dobj", present ? "si" : "s", "alive", 3);
        rig_add(rig, CURSOR, "siff", "set", 1, 0.25, 0.5);
        rig_add(rig, "/tuio/2Dblb", "siff", "set", 2, 0.5, 0.5);
        rig_add(rig, "/tuio/2Dobj", "siiff", "set", 3, 9, 0.75, 0.5);
        assert_true(rig_osc(rig, CURSOR, "si", "fseq", -1));
        rig_tick(rig, 1);
        assert_int_equal(rig_visible(rig), present ? 3 : 1);
    }
}

static void a_mapped_profile_is_tuio_in_all_but_its_layout(void **state)
{
    static const char *const profiles[] = {"/tuio/_sixya", "/tuio/2Dblb"};
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        const char *profile = profiles[i];
        struct rig *rig =
            rig_start("<source/><source><map address='%s' args='_ id _ x y'/></source><scene/>", profile);
        rig_add(rig, profile, "siiii", "alive", 1, 2, 3, 4);
        rig_add(rig, profile, "siifff", "set", 2, 9, 0.25, 0.75, 0.0);
        assert_true(rig_osc(rig, profile, "si", "fseq", 1));
        rig_tick(rig, 120);
        assert_int_equal(rig_visible(rig), 1);
        assert_at(rig_node(rig, 2)->raw_px, 480, 810, 0);

        assert_true(rig_osc(rig, "/scoot/nodes/merge", "f", 1.0));
        rig_add(rig, profile, "s", "alive");
        assert_true(rig_osc(rig, profile, "si", "fseq", 2));
        rig_tick(rig, 1);
        assert_int_equal(rig_visible(rig), 0);
    }
}

static void a_map_takes_tuio_whose_frames_never_end(void **state)
{
    struct rig *rig = rig_start("<source><map address='%s' args='_ id x y'/></source><scene/>", CURSOR);
    rig_add(rig, CURSOR, "siii", "alive", 1, 2, 3);
    assert_true(rig_osc(rig, CURSOR, "siff", "set", 2, 0.25, 0.75));
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 1);
    assert_at(rig_node(rig, 2)->raw_px, 480, 810, 0);
}

/* All of it goes into a snapshot. */
static void nothing_lies_behind_a_senders_name(void **state)
{
    static const char expected[MAX_SENDER_NAME] = "a";
    struct rig *rig = rig_start("<scene/>");
    rig_add(rig, "/tuio/2Dcur", "ss", "source", "a");
    rig_add(rig, "/tuio/2Dcur", "s", "alive");
    rig_osc(rig, "/tuio/2Dcur", "si", "fseq", 1);
    assert_memory_equal(rig->engine->tracker.roster.senders[0]->name, expected, sizeof expected);
}

RUN_TESTS(TEST(nothing_lies_behind_a_senders_name), TEST(a_map_takes_tuio_whose_frames_never_end),
          TEST(a_still_cursor_stays_until_alive_omits_it),
          TEST(five_seconds_of_silence_hide_a_senders_cursors),
          TEST(a_late_frame_is_dropped_and_a_restart_is_not),
          TEST(messages_may_come_unbundled_and_in_any_order), TEST(one_fseq_may_close_several_profiles),
          TEST(a_mapped_profile_is_tuio_in_all_but_its_layout))
