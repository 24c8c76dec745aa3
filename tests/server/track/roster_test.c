#include "tests/support/rig.h"

static const char CURSOR[] = "/tuio/2Dcur";

/* A frame with `count` people in a row, whose ids count from `first_id`. */
static void frame(struct rig *rig, uint16_t port, const char *name, int number, int first_id, int count,
                  double y)
{
    char types[64] = "s";
    union osc_value alive[64] = {{.s = "alive"}};
    rig->from.port = port;
    if (name)
        rig_add(rig, CURSOR, "ss", "source", name);
    for (int i = 0; i < count; i++) {
        types[1 + i] = 'i';
        alive[1 + i].i = first_id + i;
        rig_add(rig, CURSOR, "siff", "set", first_id + i, 0.05 + 0.03 * i, y);
    }
    packet_write(&rig->writer, CURSOR, types, alive);
    assert_true(rig_osc(rig, CURSOR, "si", "fseq", number));
}

static uint64_t visits(const struct rig *rig)
{
    return engine_census(rig->engine).entered;
}

static void two_trackers_on_one_host_are_two_whatever_they_call_themselves(void **state)
{
    static const char *const names[] = {NULL, "floor"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (int trackers = 2; trackers <= 12; trackers += 5) {
            struct rig *rig = rig_start("<scene/>");
            for (int number = 1; number <= 60; number++) {
                for (int t = 0; t < trackers; t++)
                    frame(rig, (uint16_t)(5000 + t), names[i], number, 1 + t % 2, 1, 0.08 * t);
                rig_tick(rig, 1);
            }
            assert_int_equal(rig_visible(rig), trackers);
            assert_true(trackers > 7 || visits(rig) == (uint64_t)trackers);
        }
    }
}

static void a_tracker_that_returns_on_another_port_keeps_its_visitors_however_often(void **state)
{
    static const char *const names[] = {NULL, "floor"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct rig *rig = rig_start("<source timeout='off'/><scene/>");
        for (int run = 0; run < 200; run++) {
            for (int number = 1; number <= 5; number++) {
                double y = 0.2 + 0.0005 * (5 * run + number);
                frame(rig, (uint16_t)(5000 + run), names[i], number, 100 * (run % 3), 30, y);
                rig_tick(rig, 1);
                assert_int_equal(rig_visible(rig), 30);
                assert_near(rig->engine->tracker.nodes.slots[0].raw_px.y, 1080 * y, 0.01);
            }
        }
        assert_int_equal(visits(rig), 30);
    }
}

static void those_who_left_while_it_was_away_are_gone_when_it_returns(void **state)
{
    struct rig *rig = rig_start("<source timeout='off'/><scene/>");
    frame(rig, 5000, NULL, 1, 1, 30, 0.1);
    rig_tick(rig, 60);
    frame(rig, 5001, NULL, 1, 1, 2, 0.9);
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 2);

    frame(rig, 5002, NULL, 1, 1, 0, 0);
    rig_tick(rig, 16);
    assert_int_equal(rig_visible(rig), 0);
}

static void a_tracker_may_take_a_new_port_for_every_packet(void **state)
{
    struct rig *rig = rig_start("<source confirm='0.2'/><scene/>");
    for (int number = 1; number <= 3000; number++) {
        frame(rig, (uint16_t)(5000 + number), "script", number, 1, 3, 0.2 + 0.0001 * number);
        rig_tick(rig, 1);
    }
    assert_int_equal(rig_visible(rig), 3);
    assert_int_equal(visits(rig), 3);
    assert_int_equal(engine_census(rig->engine).sender_count, 1);
}

static void a_restart_on_the_same_port_loses_two_frames(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    frame(rig, 5000, NULL, 50, 1, 1, 0.5);
    for (int number = 1; number <= 3; number++) {
        assert_near(rig_node(rig, 1)->sightings[0]->glide.to.y, 540, 0);
        frame(rig, 5000, NULL, number, 1, 1, 0.625);
    }
    assert_near(rig_node(rig, 1)->sightings[0]->glide.to.y, 675, 0);
}

static void still_visitors_stay_for_as_long_as_the_line_does(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    rig->is_on_line = true;
    frame(rig, 5000, NULL, 1, 1, 2, 0.5);
    rig_tick(rig, 3600);
    assert_int_equal(rig_visible(rig), 2);
    engine_input(rig->engine, &(struct input){INPUT_HANG_UP, .packet.from = rig->from}, &rig->fault);
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 0);
}

static void a_second_tracker_does_not_unseat_the_still_visitors_of_the_first(void **state)
{
    for (int is_on_line = 0; is_on_line < 2; is_on_line++) {
        struct rig *rig = rig_start("<scene/>");
        rig->is_on_line = is_on_line;
        for (int tick = 0; tick < 300; tick++) {
            if (is_on_line ? tick == 0 : tick % 60 == 0)
                frame(rig, 5000, NULL, 1 + tick, 1, 2, 0.1);
            if (tick >= 130)
                frame(rig, 5001, NULL, tick, 1, 1, 0.9);
            rig_tick(rig, 1);
            assert_int_equal(rig_visible(rig), tick >= 130 ? 3 : 2);
        }
    }
}

static void a_line_that_ends_after_its_successor_has_begun_leaves_no_ghosts(void **state)
{
    struct rig *rig = rig_start("<source timeout='off'/><scene/>");
    rig->is_on_line = true;
    frame(rig, 5000, NULL, 1, 1, 2, 0.1);
    struct address first = rig->from;
    frame(rig, 5001, NULL, 1, 1, 1, 0.9);
    engine_input(rig->engine, &(struct input){INPUT_HANG_UP, .packet.from = first}, &rig->fault);
    rig_tick(rig, 20);
    assert_int_equal(rig_visible(rig), 1);
}

static void a_fan_is_no_company_under_a_new_id_either(void **state)
{
    struct rig *rig = rig_start("<idle after='10'/><scene/>");
    for (int i = 0; i < 2 * 700; i++) {
        if (i % 60 < 54)
            assert_true(rig_osc(rig, "/scoot/node", "iff", i / 60, 0.5 + 0.001 * (i % 3), 0.5));
        rig_tick(rig, 30);
    }
    assert_true(engine_desk(rig->engine).is_idle);
    rig_tick(rig, 600);
    assert_true(rig_osc(rig, "/scoot/node", "iff", 99, 0.5, 0.5));
    rig_tick(rig, 2);
    assert_false(engine_desk(rig->engine).is_idle);
}

static void jitter(struct rig *rig, int seconds, double x)
{
    for (int i = 0; i < 2 * seconds; i++) {
        assert_true(rig_osc(rig, "/scoot/node", "iff", 1, x + 0.001 * (i % 3), 0.5));
        rig_tick(rig, 30);
    }
}

static void what_has_not_moved_for_ten_minutes_is_no_company(void **state)
{
    struct rig *rig = rig_start("<idle after='10'/><scene/>");
    jitter(rig, 605, 0.5);
    assert_false(engine_desk(rig->engine).is_idle);
    jitter(rig, 10, 0.5);
    assert_true(engine_desk(rig->engine).is_idle);
    jitter(rig, 1, 0.52);
    assert_false(engine_desk(rig->engine).is_idle);
}

RUN_TESTS(TEST(two_trackers_on_one_host_are_two_whatever_they_call_themselves),
          TEST(a_tracker_that_returns_on_another_port_keeps_its_visitors_however_often),
          TEST(those_who_left_while_it_was_away_are_gone_when_it_returns),
          TEST(a_tracker_may_take_a_new_port_for_every_packet),
          TEST(a_restart_on_the_same_port_loses_two_frames),
          TEST(still_visitors_stay_for_as_long_as_the_line_does),
          TEST(a_second_tracker_does_not_unseat_the_still_visitors_of_the_first),
          TEST(a_line_that_ends_after_its_successor_has_begun_leaves_no_ghosts),
          TEST(a_fan_is_no_company_under_a_new_id_either),
          TEST(what_has_not_moved_for_ten_minutes_is_no_company))
