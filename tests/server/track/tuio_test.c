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

static void senders_are_told_apart_by_name_or_else_by_port(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    frame(rig, 1, 0, 0.25);
    rig->from.port++;
    frame(rig, 1, 0, 0.75);
    assert_int_equal(rig_visible(rig), 2);

    for (int i = 0; i < 3; i++) {
        rig->from.port++;
        rig_add(rig, CURSOR, "ss", "source", "floor");
        frame(rig, 1 + i, 0, 0.5);
    }
    assert_int_equal(rig_visible(rig), 3);
}

RUN_TESTS(TEST(a_still_cursor_stays_until_alive_omits_it),
          TEST(five_seconds_of_silence_hide_a_senders_cursors),
          TEST(a_late_frame_is_dropped_and_a_restart_is_not),
          TEST(messages_may_come_unbundled_and_in_any_order),
          TEST(senders_are_told_apart_by_name_or_else_by_port))
