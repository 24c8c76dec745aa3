#include "server/daemon/health.h"
#include "server/daemon/verdict.h"
#include "tests/support/rig.h"

static struct health health;
static struct renderers renderers = {.count = 1};
static struct surroundings around = {3333, 3334, .is_loopback_only = true, .renderers = &renderers};

static const char *joined(const struct sentences *sentences)
{
    static struct buffer text;
    text.size = 0;
    for (size_t i = 0; i < sentences->count; i++)
        buffer_printf(&text, "%s\n", sentences->items[i].text);
    return buffer_text(&text);
}

static const char *reasons_after(struct rig *rig, int ticks)
{
    rig_tick(rig, ticks);
    health_assess(&health, rig->engine, &around);
    return joined(&health.reasons);
}

static void each_cause_is_named_with_its_cure(void **state)
{
    struct rig *rig = rig_start("<nodes max='1'/><scene/>");
    assert_contains(reasons_after(rig, 1), "loopback, for this machine only; --bind 0.0.0.0");
    rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    assert_string_equal(reasons_after(rig, 1), "");
    rig_osc(rig, "/scoot/node", "iff", 2, 0.5, 0.5);
    assert_contains(reasons_after(rig, 1), "All 1 slots are full");
    assert_contains(reasons_after(rig, 240), "127.0.0.1 has been silent for 4 s");
    assert_contains(reasons_after(rig, 3600), "127.0.0.1 has been silent for 64 s");

    for (int i = 0; i < 16; i++)
        rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    assert_contains(reasons_after(rig, 1), "repeats=\"off\"");
    rig_osc(rig, "/scoot/nodes", "iiii", 20, 200, 300, 10);
    assert_contains(reasons_after(rig, 1), "<range x=\"0.5 300\" y=\"0.5 200\"/>");
}

static void one_silent_source_among_others_is_named(void **state)
{
    struct rig *rig = rig_start(
        "<source name='north' from='10.0.0.1'/><source name='shy' from='10.0.0.2' silence='off'/><scene/>");
    rig_tick(rig, 600);
    rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    const char *reasons = reasons_after(rig, 1);
    assert_contains(reasons, "north has been silent");
    assert_null(strstr(reasons, "shy"));
}

static void send_unmapped(struct rig *rig, int kind)
{
    if (kind == 0)
        rig_osc(rig, "/points", "ffff", 0.25, 0.75, 0.5, 0.5);
    else if (kind == 1)
        rig_osc(rig, "/a&\"b", "iff", 3, 0.25, 0.75);
    else if (kind == 2)
        rig_osc(rig, "/cam2/blob/7", "ff", 0.25, 0.75);
    else if (kind == 3)
        rig_xml(rig, "<frame n='1'><blob trackId='4' area='9' cx='0.25' cy='0.75'/></frame>");
    else if (kind == 4)
        rig_osc(rig, "/counted", "iffff", 2, 0.25, 0.75, 0.5, 0.5);
    else if (kind == 5)
        rig_osc(rig, "/space", "fff", 0.25, 0.75, 1.8);
    else
        rig_add(rig, "/p1/hand:ty", "f", 0.75), rig_osc(rig, "/p1/hand:tx", "f", 0.25);
}

static void the_map_that_is_suggested_takes_the_message(void **state)
{
    static const char *const shown[] = {"/points 0.25 0.75 0.5 0.5",
                                        "/a&\"b 3 0.25 0.75",
                                        "/cam2/blob/{id}",
                                        "blob trackId=4",
                                        "skip=",
                                        "/space",
                                        "/p{id}/hand:tx"};
    for (int kind = 0; kind < (int)COUNT_OF(shown); kind++) {
        struct rig *rig = rig_start("<scene/>");
        send_unmapped(rig, kind);
        rig_tick(rig, 1);
        rig_osc(rig, "/accxyz", "fff", 0.1, 0.2, 0.9);
        const char *reasons = reasons_after(rig, 1);
        assert_contains(reasons, shown[kind]);
        assert_int_equal(rig->engine->tracker.roster.senders[0]->counts.ignored, 2);

        rig = rig_start("%s<scene/>", strstr(reasons, "<source>"));
        send_unmapped(rig, kind);
        rig_tick(rig, 1);
        assert_at(rig->engine->visitors.items[0].position_px, 480, 810, 0);
    }
}

static void a_tracker_that_is_heard_but_shows_nobody_is_explained(void **state)
{
    struct rig *rig = rig_start("<source><map address='/x{id}' args='x'/></source><scene/>");
    for (int i = 0; i < 30; i++) {
        rig_osc(rig, "/x1", "f", 0.5);
        rig_osc(rig, "/tuio/2Dcur", "siff", "set", 1, 0.5, 0.5);
    }
    assert_contains(reasons_after(rig, 1), "Only one of x and y");
    assert_contains(reasons_after(rig, 1), "close each with fseq");

    rig = rig_start("<source><exclude points='0,0 1920,0 0,1080'/></source><scene/>");
    rig_osc(rig, "/scoot/node", "iff", 1, 0.1, 0.1);
    assert_string_equal(reasons_after(rig, 1), "");
    assert_contains(joined(&health.notes), "inside an <exclude>");
}

static void chatter_beside_a_tracker_is_no_fault_in_an_empty_room(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    rig_osc(rig, "/scoot/nodes", "");
    rig_osc(rig, "/ping", "");
    rig_osc(rig, "/tuio/_sxyP", "si", "fseq", 3);
    assert_string_equal(reasons_after(rig, 1), "");
}

static void a_calibrated_camera_may_see_beyond_the_stage(void **state)
{
    struct rig *rig =
        rig_start("<source><point from='4 4' to='0 0'/><point from='6 4' to='1920 0'/>"
                  "<point from='6 6' to='1920 1080'/><point from='4 6' to='0 1080'/></source><scene/>");
    rig_osc(rig, "/scoot/node", "iff", 1, 1.0, 1.0);
    assert_string_equal(reasons_after(rig, 1), "");
    assert_contains(joined(&health.notes), "calibrate the tracker again");
}

static void a_minute_without_a_picture_is_a_fault_where_one_is_expected(void **state)
{
    renderers.count = 0;
    struct rig *rig = rig_start("<screen name='a'/><scene/>");
    assert_null(strstr(reasons_after(rig, 3600), "renderer"));
    assert_contains(reasons_after(rig, 1), "nothing has been on screen");
    rig = rig_start("<scene/>");
    assert_null(strstr(reasons_after(rig, 3601), "renderer"));
    around.is_supervised = true;
    assert_contains(reasons_after(rig, 1), "nothing has been on screen");

    assert_true(rig_osc(rig, "/scoot/testcard", "i", 1));
    assert_true(rig_osc(rig, "/scoot/target", "s", "300 200"));
    reasons_after(rig, 1);
    assert_at(rig->engine->aids.target_px, 300, 200, 0);
    assert_contains(joined(&health.notes), "testcard off");
    assert_contains(joined(&health.notes), "target off");
    assert_true(rig_osc(rig, "/scoot/target", "s", "off"));
    assert_false(rig->engine->aids.shows_target);
    renderers.count = 1;
}

static void every_port_that_waits_for_a_tracker_is_named_once(void **state)
{
    struct rig *rig = rig_start("<source port='12000' from='10.0.0.1'/><source port='12000' from='10.0.0.2'/>"
                                "<source port='3333'/><source port='21234'/><scene/>");
    assert_contains(reasons_after(rig, 1), "the XML port 3334, or on a source's port 12000 or 21234. They");
}

static void a_map_is_offered_only_if_it_makes_people_of_what_arrived(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    for (int i = 0; i < 40; i++) {
        rig_osc(rig, "/blob", "iffffff", 3 + i % 2, 0.2 + 0.6 * (i % 2), 0.01 * i, 0.1, 0.2, 0.0, 0.0);
        rig_tick(rig, 1);
    }
    assert_contains(reasons_after(rig, 1), "<map address=\"/blob\" args=\"id x y\"/>");

    char types[361] = "";
    union osc_value ranges[360];
    for (int i = 0; i < 360; i++) {
        types[i] = 'f';
        ranges[i].f = 2 + (float)(i % 7) / 10;
    }
    packet_write(&rig->writer, "/scan", types, ranges);
    rig_flush(rig);
    assert_contains(reasons_after(rig, 1), "None of the usual layouts");

    for (int i = 0; i < 20; i++) {
        rig_osc(rig, "/noise", "ffff", i % 2 * 0.9, 0.5, i % 3 * 0.4, 0.5);
        rig_tick(rig, 1);
    }
    assert_null(strstr(reasons_after(rig, 1), "<map"));
    rig_osc(rig, "/volume", "f", 0.5);
    assert_null(strstr(reasons_after(rig, 1), "<map"));
}

static void the_map_that_is_offered_tells_ids_and_positions_from_what_else_is_sent(void **state)
{
    static const char *const args[] = {"\"_ id x y\"", "\"id _ x y\"", "\"x y\"",
                                       "\"x y\"",      "\"id x y\"",   "\"x y ...\""};
    for (size_t kind = 0; kind < COUNT_OF(args); kind++) {
        struct rig *rig = rig_start("<scene/>");
        for (int i = 0; i < 40; i++) {
            double x = 0.21 + 0.002 * i;
            if (kind == 0)
                rig_osc(rig, "/t", "iiff", 1000 + i, 1, x, 0.7);
            else if (kind == 1)
                rig_osc(rig, "/t", "isff", 1, "person", x, 0.7);
            else if (kind == 2)
                rig_osc(rig, "/blob", "ffff", x, 0.7, 0.1, 0.3);
            else if (kind == 3)
                rig_osc(rig, "/blob", "iiii", 149 + i, 249, 30, 80);
            else if (kind == 4)
                rig_osc(rig, "/blob", "iiii", 1, 149 + i, 249, 3200);
            else
                rig_osc(rig, "/points", "ffff", x, 0.7, 0.9, x);
            rig_tick(rig, 1);
        }
        assert_contains(reasons_after(rig, 1), args[kind]);
    }
}

static void a_few_beams_of_a_lidar_are_no_people(void **state)
{
    for (size_t beams = 16; beams <= 64; beams *= 2) {
        struct rig *rig = rig_start("<scene/>");
        char types[65] = "";
        union osc_value ranges[64];
        for (size_t i = 0; i < beams; i++) {
            types[i] = 'f';
            ranges[i].f = 2.1f + sinf(3 * (float)i / (float)beams);
        }
        packet_write(&rig->writer, "/ranges", types, ranges);
        rig_flush(rig);
        assert_contains(reasons_after(rig, 1), "None of the usual layouts");
    }
}

static void a_touch_does_not_stand_in_for_a_tracker(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    rig_osc(rig, "/scoot/pointer", "ff", 0.5, 0.5);
    assert_contains(reasons_after(rig, 1), "No packets");
    rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    for (int minute = 0; minute < 2; minute++) {
        rig_tick(rig, minute ? 3600 : 300);
        rig_osc(rig, "/scoot/pointer", "ff", 0.5, 0.5);
        assert_contains(reasons_after(rig, 1), "has been silent");
    }
}

static void two_programs_that_send_one_id_are_named(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    for (int i = 0; i < 200; i++) {
        rig->from.port = (uint16_t)(5000 + i);
        rig_osc(rig, "/scoot/node", "iff", 1, 0.001 * i, 0.5);
        rig->from.port = (uint16_t)(4000 + i % 2);
        rig_osc(rig, "/scoot/node", "iff", 2 + i % 2, 0.001 * i, 0.5);
        assert_string_equal(reasons_after(rig, 1), "");
    }
    for (int i = 0; i < 10; i++) {
        rig->from.port = (uint16_t)(5000 + i % 3);
        rig_osc(rig, "/scoot/node", "iff", 9, 0.3 * (i % 3), 0.5);
    }
    assert_contains(reasons_after(rig, 1), "Two programs on 127.0.0.1 both send the id 9");
}

static const char *notes_after_a_fan(struct rig *rig, int seconds)
{
    for (int i = 0; i < 2 * seconds; i++) {
        rig_osc(rig, "/scoot/node", "iff", 1, 0.5 + 0.001 * (i % 2), 0.0);
        rig_tick(rig, 30);
    }
    assert_string_equal(reasons_after(rig, 1), "");
    return joined(&health.notes);
}

static void the_exclusion_that_is_offered_for_a_fan_hides_it(void **state)
{
    const char *exclusion = strstr(notes_after_a_fan(rig_start("<scene/>"), 601), "<exclude");
    struct rig *rig = rig_start("<source>%.*s></source><scene/>", (int)strcspn(exclusion, ">"), exclusion);
    notes_after_a_fan(rig, 2);
    assert_int_equal(engine_census(rig->engine).entered, 0);
}

static void a_quiet_tracker_on_a_live_line_is_well(void **state)
{
    struct rig *rig = rig_start("<source name='floor'/><scene/>");
    rig->is_on_line = true;
    rig_osc(rig, "/tuio/2Dcur", "si", "fseq", -1);
    assert_string_equal(reasons_after(rig, 3600), "");
}

static void a_verdict_that_has_just_changed_holds_as_long_as_any(void **state)
{
    static const struct health well = {0};
    static const struct health unwell = {.reasons = {{{"It is so."}}, 1}};
    struct verdict verdict = {0};
    while (!verdict_review(&verdict, &unwell))
        assert_false(verdict.is_unwell);
    assert_false(verdict_review(&verdict, &well));
    assert_true(verdict.is_unwell);
}

RUN_TESTS(TEST(a_verdict_that_has_just_changed_holds_as_long_as_any),
          TEST(a_map_is_offered_only_if_it_makes_people_of_what_arrived),
          TEST(the_map_that_is_offered_tells_ids_and_positions_from_what_else_is_sent),
          TEST(a_few_beams_of_a_lidar_are_no_people), TEST(a_touch_does_not_stand_in_for_a_tracker),
          TEST(two_programs_that_send_one_id_are_named),
          TEST(the_exclusion_that_is_offered_for_a_fan_hides_it),
          TEST(a_quiet_tracker_on_a_live_line_is_well),
          TEST(every_port_that_waits_for_a_tracker_is_named_once),
          TEST(a_tracker_that_is_heard_but_shows_nobody_is_explained),
          TEST(chatter_beside_a_tracker_is_no_fault_in_an_empty_room),
          TEST(a_calibrated_camera_may_see_beyond_the_stage),
          TEST(a_minute_without_a_picture_is_a_fault_where_one_is_expected),
          TEST(each_cause_is_named_with_its_cure), TEST(one_silent_source_among_others_is_named),
          TEST(the_map_that_is_suggested_takes_the_message))
