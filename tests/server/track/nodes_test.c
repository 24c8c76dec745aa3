#include "tests/support/rig.h"

static void say(struct rig *rig, int id, double x, double y)
{
    assert_true(rig_osc(rig, "/scoot/node", "iff", id, x, y));
}

static void repeat(struct rig *rig, int times)
{
    for (int i = 0; i < times; i++) {
        say(rig, 3, 0.25, 0.75);
        rig_tick(rig, 1);
    }
}

static void a_node_shows_at_its_first_sample_with_no_velocity(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    repeat(rig, 1);
    assert_at(rig_node(rig, 3)->position_px, 480, 810, 0);
    assert_at(rig_node(rig, 3)->velocity_px_s, 0, 0, 0);
}

static void the_fifteenth_repeat_hides_and_a_change_shows_a_new_visitor(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    repeat(rig, 1 + 14);
    assert_int_equal(rig_visible(rig), 1);
    repeat(rig, 1);
    assert_int_equal(rig_visible(rig), 0);
    repeat(rig, 200);
    assert_int_equal(rig_visible(rig), 0);

    say(rig, 3, 0.5, 0.5);
    rig_tick(rig, 1);
    assert_at(rig_node(rig, 3)->position_px, 960, 540, 0);
    assert_at(rig_node(rig, 3)->velocity_px_s, 0, 0, 0);
    assert_int_equal(rig_node(rig, 3)->visitor, 2);
}

static void sixty_ticks_without_a_sample_hide(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    repeat(rig, 1);
    rig_tick(rig, 59);
    assert_int_equal(rig_visible(rig), 1);
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 0);
    repeat(rig, 1);
    assert_int_equal(rig_visible(rig), 0);
}

static void a_source_changes_each_rule_or_turns_it_off(void **state)
{
    struct rig *rig = rig_start("<source repeats='off' timeout='off'/><scene/>");
    repeat(rig, 100);
    rig_tick(rig, 10000);
    assert_int_equal(rig_visible(rig), 1);

    rig = rig_start("<source from='10.0.0.1' repeats='off'/><source repeats='2'/><scene/>");
    repeat(rig, 3);
    assert_int_equal(rig_visible(rig), 0);
}

static void a_hidden_node_exerts_no_force(void **state)
{
    struct rig *rig =
        rig_start("<stage width='400' height='400'/><scene><tiles columns='1' rows='1'/></scene>");
    repeat(rig, 10);
    assert_true(rig_object(rig, 0, 0).x > 200.5f);
    repeat(rig, 900);
    assert_at(rig_object(rig, 0, 0), 200, 200, 0);
}

static void a_newcomer_waits_for_a_free_slot_and_evicts_nobody(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    for (int id = 0; id < 43; id++)
        say(rig, id, 0.02 * id, 0.5);
    rig_tick(rig, 30);
    assert_int_equal(rig_visible(rig), 40);
    assert_int_equal(rig->engine->tracker.nodes.overflow, 3);
    assert_null(rig_node(rig, 40));

    for (int id = 1; id < 43; id++)
        say(rig, id, 0.02 * id, 0.51);
    rig_tick(rig, 31);
    assert_ptr_equal(rig_node(rig, 40), &rig->engine->tracker.nodes.slots[0]);
    assert_null(rig_node(rig, 41));
}

static void slot_senders_are_told_apart_by_host_alone(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    repeat(rig, 1);
    rig->from.port++;
    repeat(rig, 1);
    assert_int_equal(rig_visible(rig), 1);
    host_parse("10.0.0.2", &rig->from.host);
    repeat(rig, 1);
    assert_int_equal(rig_visible(rig), 2);
}

static void lists_and_frames_give_the_same_nodes(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    assert_true(rig_osc(rig, "/scoot/nodes", "fffi", 0.5, 0.25, 0.75, 1));
    assert_true(rig_xml(rig, "<frame><node id='7' x='0,5' y='1e-1'/></frame>"));
    rig_tick(rig, 1);
    assert_at(rig_node(rig, 0)->raw_px, 960, 270, 0);
    assert_at(rig_node(rig, 1)->raw_px, 1440, 1080, 0);
    assert_at(rig_node(rig, 7)->raw_px, 960, 108, 1e-4);
}

static void a_fault_anywhere_in_a_packet_changes_nothing(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    rig_add(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    assert_false(rig_osc(rig, "/scoot/node", "iff", 2, NAN, 0.5));
    assert_false(rig_osc(rig, "/scoot/nodes", "fff", 0.1, 0.2, 0.3));
    assert_false(rig_osc(rig, "/scoot/node", "fff", 1.5, 0.2, 0.3));
    assert_false(rig_xml(rig, "<frame><node id='1' x='0.5' y='0.5'/><node id='2' x='left' y='0'/></frame>"));
    assert_contains(rig->fault.cause.text, "x is \"left\"");
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 0);
    assert_int_equal(rig->engine->tracker.rejected_by_kind[FAULT_NOT_FINITE], 1);
    assert_int_equal(rig->engine->tracker.rejected_by_kind[FAULT_BAD_ARGUMENTS], 3);
}

static void the_sixty_fifth_sender_is_refused_until_one_has_gone(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    for (int host = 0; host <= MAX_SENDERS; host++) {
        rig->from.host = host_from_ipv4((uint8_t[]){10, 0, 0, (uint8_t)host});
        assert_int_equal(rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5), host < MAX_SENDERS);
    }
    assert_contains(rig->fault.cause.text, "limit of 64");
    rig_tick(rig, 61);
    say(rig, 1, 0.5, 0.5);
}

static bool is_heard(const char *sources, const char *host)
{
    struct rig *rig = rig_start("%s<scene/>", sources);
    host_parse(host, &rig->from.host);
    rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    rig_tick(rig, 1);
    return rig_visible(rig) == 1;
}

static void sources_that_all_name_their_hosts_shut_others_out(void **state)
{
    assert_true(is_heard("<source from='10.0.0.1'/>", "10.0.0.1"));
    assert_false(is_heard("<source from='10.0.0.1'/>", "10.0.0.2"));
    assert_false(is_heard("<source from='10.0.0.1'/><source port='4000'/>", "10.0.0.2"));
    assert_true(is_heard("<source from='10.0.0.1'/>", "127.0.0.1"));
    assert_true(is_heard("<source from='10.0.0.1'/><allow host='10.0.0.2'/>", "10.0.0.2"));
    assert_true(is_heard("<source from='10.0.0.1'/><source/>", "10.0.0.2"));
    assert_true(is_heard("<source from='10.0.0.1' port='4000'/>", "10.0.0.2"));
}

static void ever_new_ids_never_run_out(void **state)
{
    struct rig *rig = rig_start("<source timeout='0.05'/><scene/>");
    for (int id = 0; id < 20000; id++) {
        say(rig, id, 0.5, 0.5);
        rig_tick(rig, 1);
    }
    assert_int_equal(rig->engine->tracker.nodes.entered, 20000);
    assert_int_equal(rig_visible(rig), 3);
}

RUN_TESTS(TEST(a_node_shows_at_its_first_sample_with_no_velocity),
          TEST(the_fifteenth_repeat_hides_and_a_change_shows_a_new_visitor),
          TEST(sixty_ticks_without_a_sample_hide), TEST(a_source_changes_each_rule_or_turns_it_off),
          TEST(a_hidden_node_exerts_no_force), TEST(a_newcomer_waits_for_a_free_slot_and_evicts_nobody),
          TEST(slot_senders_are_told_apart_by_host_alone), TEST(lists_and_frames_give_the_same_nodes),
          TEST(a_fault_anywhere_in_a_packet_changes_nothing),
          TEST(the_sixty_fifth_sender_is_refused_until_one_has_gone),
          TEST(sources_that_all_name_their_hosts_shut_others_out), TEST(ever_new_ids_never_run_out))
