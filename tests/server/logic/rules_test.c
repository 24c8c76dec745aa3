#include "tests/support/rig.h"

#include "server/driver/words.h"

#define ROOM                                                                                    \
    "<stage width='400' height='200'/><nodes smoothing='0'/><source timeout='off' jump='off'/>" \
    "<variable name='n'/><zone name='spot' points='200,0 400,0 400,200 200,200' dwell='3'/>"
#define SCENES "<scene name='a'><halos name='h' opacity='0'/></scene><scene name='b'/><scene name='c'/>"
#define ADD "<add variable='n'/>"

static const char *variable(const struct rig *rig)
{
    return variable_find(engine_show(rig->engine)->variables, "n", NULL)->value;
}

static void stand_at(struct rig *rig, int id, double x)
{
    assert_true(rig_osc(rig, "/scoot/node", "iff", id, x, 0.5));
}

static void set_clock(struct rig *rig, const char *moment)
{
    struct input input = {INPUT_CLOCK};
    assert_true(calendar_parse_moment(moment, &input.local_minute));
    engine_input(rig->engine, &input, NULL);
    rig_tick(rig, 1);
}

static float opacity(const struct rig *rig)
{
    return show_layer_at(show_scene_at(engine_show(rig->engine), 0), 0)->opacity;
}

static const char SENTENCE[] =
    ROOM SCENES "<on event='dwell' zone='spot'><set address='scenes/a/h/opacity' value='1' over='2'/>" ADD
                "<wait seconds='1'/>" ADD "<next/></on>";

static void a_dwell_fades_waits_and_moves_on_and_a_snapshot_in_the_middle_changes_nothing(void **state)
{
    struct rig *rig = rig_start(SENTENCE);
    stand_at(rig, 1, 0.75);
    rig_tick(rig, 180);
    assert_string_equal(variable(rig), "0");
    rig_tick(rig, 31);
    assert_string_equal(variable(rig), "1");
    assert_near(opacity(rig), 0.25, 1e-6);
    struct buffer snapshot = {0};
    engine_save(rig->engine, &snapshot);
    rig_tick(rig, 31);
    uint64_t hash = engine_hash(rig->engine);

    rig = rig_start(SENTENCE);
    assert_int_equal(engine_restore(rig->engine, reader_over(snapshot.data, snapshot.size)), RESTORED);
    rig_tick(rig, 29);
    assert_string_equal(variable(rig), "1");
    rig_tick(rig, 2);
    assert_string_equal(variable(rig), "2");
    assert_string_equal(engine_desk(rig->engine).scene, "b");
    assert_null(engine_desk(rig->engine).held_scene);
    assert_int_equal(engine_hash(rig->engine), hash);
    buffer_free(&snapshot);
}

static const char *count_after_three_pulls(const char *restart)
{
    struct rig *rig = rig_start(ROOM SCENES "<on event='trigger' name='t' restart='%s'>" ADD
                                            "<wait seconds='1'/><add variable='n' value='10'/></on>",
                                restart);
    for (int i = 0; i < 3; i++) {
        assert_true(rig_osc(rig, "/scoot/trigger/t", ""));
        /* Nor does an edit elsewhere disturb it. */
        assert_true(rig_osc(rig, "/scoot/nodes/merge", "i", i));
        rig_tick(rig, 20);
    }
    rig_tick(rig, 60);
    return variable(rig);
}

static void a_running_rule_ignores_its_event_unless_it_restarts(void **state)
{
    assert_string_equal(count_after_three_pulls("no"), "11");
    assert_string_equal(count_after_three_pulls("yes"), "13");
}

static void each_event_fires_its_own_rules(void **state)
{
    static const char *const cases[][2] = {{"'enter'", "2"},
                                           {"'enter' zone='spot'", "2"},
                                           {"'leave' zone='spot'", "2"},
                                           {"'leave'", "0"},
                                           {"'occupied'", "1"},
                                           {"'occupied' zone='spot'", "1"},
                                           {"'empty' zone='spot'", "1"},
                                           {"'empty'", "0"},
                                           {"'dwell'", "0"},
                                           {"'scene'", "1"},
                                           {"'enter' scene='b'", "0"},
                                           {"'open'", "1"},
                                           {"'close'", "0"},
                                           {"'every' seconds='0.25'", "4"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_start(ROOM SCENES "<on event=%s>" ADD "</on>", cases[i][0]);
        for (int step = 0; step < 4; step++) {
            stand_at(rig, step % 2, step < 2 ? 0.75 : 0.1);
            rig_tick(rig, 15);
        }
        if (strcmp(variable(rig), cases[i][1]) != 0)
            fail_msg("%s fired %s times", cases[i][0], variable(rig));
    }
}

static void a_closed_room_fires_only_triggers_and_its_scene_comes_on_at_opening(void **state)
{
    struct rig *rig =
        rig_start(ROOM SCENES "<open from='10:00' to='18:00'/><on event='enter'>" ADD
                              "</on><on event='every' seconds='0.5'>" ADD "</on>"
                              "<on event='trigger' name='t'><add variable='n' value='10'/></on><on "
                              "event='open'><add variable='n' value='100'/></on>"
                              "<on event='scene'><add variable='n' value='1000'/></on><on event='close'><add "
                              "variable='n' value='10000'/></on>");
    set_clock(rig, "9:00");
    stand_at(rig, 1, 0.5);
    assert_true(rig_osc(rig, "/scoot/trigger/t", "f", 1.0));
    rig_tick(rig, 60);
    assert_true(rig_osc(rig, "/scoot/trigger/t", "f", 0.0));
    rig_tick(rig, 1);
    assert_string_equal(variable(rig), "10");
    set_clock(rig, "10:00");
    assert_string_equal(variable(rig), "1110");
    set_clock(rig, "18:00");
    assert_string_equal(variable(rig), "11110");
    assert_false(rig_osc(rig, "/scoot/trigger/tt", ""));
    assert_contains(rig->fault.cause.text, "nothing waits for the trigger \"tt\"");
}

static void go_moves_the_playlist_which_carries_on_from_there(void **state)
{
    struct rig *rig = rig_start(SCENES "<scene name='d'/><playlist seconds='1' fade='0'><play "
                                       "scene='a'/><play scene='b'/><play scene='c'/></playlist>");
    static const char *const steps[][2] = {{"c", "a"}, {"d", "b"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_true(rig_osc(rig, "/scoot/scene", "s", "b"));
        assert_true(rig_osc(rig, "/scoot/go", "s", steps[i][0]));
        rig_tick(rig, 60);
        assert_string_equal(engine_desk(rig->engine).scene, steps[i][0]);
        rig_tick(rig, 1);
        assert_string_equal(engine_desk(rig->engine).scene, steps[i][1]);
    }
    assert_true(rig_osc(rig, "/scoot/next", ""));
    rig_tick(rig, 1);
    assert_string_equal(engine_desk(rig->engine).scene, "c");
}

static void rules_in_a_circle_are_stopped_and_named_unless_they_wait(void **state)
{
    static const char *const circles[] = {
        "<on event='open'><trigger name='t'/></on><on event='trigger' name='t'>" ADD
        "%s<trigger name='t'/></on>",
        "<on event='scene'>" ADD "%s<next/></on>"};
    for (size_t i = 0; i < 2 * COUNT_OF(circles); i++) {
        char rules[256];
        const char *gap = strstr(circles[i / 2], "%s");
        snprintf(rules, sizeof rules, "%.*s%s%s", (int)(gap - circles[i / 2]), circles[i / 2],
                 i % 2 ? "<wait seconds='0.1'/>" : "", gap + 2);
        struct rig *rig = rig_start(ROOM SCENES "%s", rules);
        rig_tick(rig, 1200);
        assert_int_equal(engine_runaway(rig->engine)->tick < 0, i % 2);
        assert_int_equal(strtol(variable(rig), NULL, 10) > MAX_CHAIN + 1, i % 2);
    }
}

static void a_rule_that_names_what_is_not_there_is_refused_with_its_line(void **state)
{
    static const char *const cases[][2] = {
        {"<on event='enter' zone='spit'/>", "no zone \"spit\"; the nearest is \"spot\""},
        {"<on event='hit' layer='x'/>", "no layer \"x\""},
        {"<on event='every'/>", "needs the attribute \"seconds\""},
        {"<on event='dwell' seconds='3'/>", "<zone dwell>"},
        {"<on event='open'>\n<set address='scenes/a/h/opacit' value='1'/></on>",
         ":2: <set>: /scoot/scenes/a/h has no"},
        {"<on event='open'><set address='scenes/a/h/opacity' value='7'/></on>", "from 0 to 1"},
        {"<on event='open'><set address='nodes/max' value='7'/></on>", "cannot be live"},
        {"<on event='open'><add variable='m'/></on>", "no variable \"m\""},
        {"<on event='open'><go scene='x'/></on>", "no scene \"x\""},
        {"<on event='open'><reset layer='h' scene='b'/></on>", "the scene b has no layer"},
        {"<on event='open'><sound file='none.wav'/></on>", "none.wav"},
        {"<on event='open'><sound file='quarters.png'/></on>", "expected a WAV"},
        {"<on event='open'><osc address='cue'/></on>", "starts with /"},
        {"<scene name='t'><text>x</text></scene><on event='open'><set address='scenes/t/text/text' "
         "value='{m}'/></on>",
         "no variable \"m\""},
        {"<scene><text>{m}</text></scene>", "{{ for a brace"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char body[1024];
        snprintf(body, sizeof body, ROOM SCENES "%s", cases[i][0]);
        assert_contains(refusal_of(body), cases[i][1]);
    }
}

static void a_text_shows_a_variable_without_a_new_sheet_and_never_expands_its_value(void **state)
{
    struct rig *rig = rig_start(ROOM "<scene name='a'><text size='20'>{{n}} = {n} { }</text></scene>");
    uint64_t lineage = 0;
    for (int i = 0; i < 2; i++) {
        assert_true(rig_osc(rig, "/scoot/live/variables/n/value", "s", i ? "{n}{{" : "5"));
        words_set_now(rig->engine);
        const struct sheet *sheet = engine_frame(rig->engine).sheets[0];
        assert_contains(((const struct asset *)sheet->batches[0].image)->name,
                        i ? "\n{n} = {n}{{ { }" : "\n{n} = 5 { }");
        assert_true(i == 0 || sheet->lineage == lineage);
        lineage = sheet->lineage;
    }
    assert_int_equal(engine_changes(rig->engine).drafts, 0);
}

static void an_osc_action_types_its_arguments(void **state)
{
    static const char expected[] = "/cue\0\0\0\0,ifssi\0\0\0\0\0\3\x3f\0\0\0go\0\0"
                                   "4 x\0\0\0\0\1";
    struct rig *rig = rig_start(ROOM SCENES "<on event='open'>" ADD
                                            "<osc address='/cue' args='3 0.5 go \"4 x\" {n}'/></on>");
    rig_tick(rig, 1);
    struct deed deed = engine_deeds(rig->engine).items[1];
    assert_int_equal(deed.packet_size, sizeof expected - 1);
    assert_memory_equal(deed.packet, expected, deed.packet_size);
}

static uint64_t hash_after_a_walk(struct rig *rig)
{
    for (int tick = 0; tick < 20; tick++)
        rig_step_world(
            rig, &(struct visitor){0, 1, {100 + 6 * (float)tick, 90}, {94 + 6 * (float)tick, 90}, {360, 0}},
            1, 1);
    return scene_hash(world_scene(&rig->engine->world), 0);
}

static uint64_t hash_of_what_lingers(struct rig *rig)
{
    rig_step_world(rig, NULL, 0, 1);
    const struct sheet *sheet = &world_scene(&rig->engine->world)->sheet;
    uint64_t hash = 0;
    for (const struct batch *b = sheet->batches; b < sheet->batches + sheet->batch_count; b++) {
        const float *shown = b->points.value ? b->points.value : b->points.level;
        hash = shown ? hash_bytes(hash, shown, b->points.count * sizeof(float)) : hash;
    }
    return hash;
}

static void a_layer_that_is_reset_shows_nothing_of_its_visitors(void **state)
{
    static const char *const layers[] = {"ripples", "links", "smoke", "halos", "wells"};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        struct rig *rig =
            rig_start("<stage width='320' height='180'/><scene restart='yes'><%s/></scene>", layers[i]);
        uint64_t untouched = hash_of_what_lingers(rig);
        rig_step_world(
            rig, (struct visitor[]){{0, 1, {100, 90}, {94, 90}, {360, 0}}, {1, 2, {200, 90}, {200, 90}}}, 2,
            40);
        world_reset(&rig->engine->world, &(struct action){{ACTION_SCHEMAS[ACTION_RESET]}});
        if (hash_of_what_lingers(rig) != untouched)
            fail_msg("<%s>", layers[i]);
    }
}

static void every_layer_that_is_reset_does_again_what_it_did_when_new(void **state)
{
    for (const struct schema *const *layer = LAYER_SCHEMAS; *layer; layer++) {
        if (schema_find_param(*layer, "file"))
            continue;
        struct rig *rig = rig_start(
            "<stage width='320' height='180'/><scene name='a' restart='yes'><%s/></scene>", (*layer)->name);
        uint64_t first = hash_after_a_walk(rig);
        world_reset(&rig->engine->world, &(struct action){{ACTION_SCHEMAS[ACTION_RESET]}});
        if (hash_after_a_walk(rig) != first)
            fail_msg("<%s>", (*layer)->name);
    }
}

static void a_scene_that_restarts_comes_back_without_its_live_values(void **state)
{
    for (int restarts = 0; restarts < 2; restarts++) {
        struct rig *rig = rig_start("<playlist seconds='1' fade='0.2'/><scene name='a' restart='%d'><halos "
                                    "opacity='0'/></scene><scene/>",
                                    restarts);
        assert_true(rig_osc(rig, "/scoot/live/scenes/a/halos/opacity", "f", 1.0));
        rig_tick(rig, 70);
        assert_near(opacity(rig), 1, 0);
        rig_tick(rig, 55);
        assert_near(opacity(rig), !restarts, 0);
        assert_int_equal(world_scene(&rig->engine->world)->tick < 60, restarts);
    }
}

static void a_scene_that_restarts_does_so_even_if_it_is_called_back_as_it_fades(void **state)
{
    struct rig *rig =
        rig_start("<scene name='a' restart='yes'><halos opacity='0'/></scene><scene name='b'/>");
    assert_true(rig_osc(rig, "/scoot/live/scenes/a/halos/opacity", "f", 1.0));
    for (int i = 0; i < 3; i++) {
        assert_true(rig_osc(rig, "/scoot/go", "s", i == 1 ? "b" : "a"));
        rig_tick(rig, 60);
    }
    assert_string_equal(engine_desk(rig->engine).scene, "a");
    assert_near(opacity(rig), 0, 0);
}

static void a_reset_after_an_edit_begins_as_the_edited_show_would(void **state)
{
    static const char show[] = "<scene name='a' restart='yes'><flock count='20' speed='%d'/></scene>";
    uint64_t expected = hash_after_a_walk(rig_start(show, 300));
    struct rig *rig = rig_start(show, 100);
    const struct layer *before = world_scene(&rig->engine->world)->layers[0];
    assert_true(rig_osc(rig, "/scoot/scenes/a/flock/speed", "i", 300));
    assert_ptr_equal(world_scene(&rig->engine->world)->layers[0], before);
    world_reset(&rig->engine->world, &(struct action){{ACTION_SCHEMAS[ACTION_RESET]}});
    assert_int_equal(hash_after_a_walk(rig), expected);
}

static void a_set_without_a_value_fades_back_and_then_ends(void **state)
{
    struct rig *rig = rig_start(SCENES "<on event='open'><set address='scenes/a/h/opacity' value='1'/>"
                                       "<set address='scenes/a/h/opacity' over='1'/></on>");
    rig_tick(rig, 16);
    assert_near(opacity(rig), 0.75, 1e-6);
    rig_tick(rig, 45);
    assert_near(opacity(rig), 0, 0);
    assert_int_equal(rig->engine->live.count, 0);
}

static void a_circle_through_a_zone_is_stopped(void **state)
{
    struct rig *rig =
        rig_start(ROOM SCENES "<on event='enter' zone='spot'>" ADD
                              "<set address='zones/spot/points' value='0,0 1,0 1,1'/></on>"
                              "<on event='leave' zone='spot'><set address='zones/spot/points'/></on>");
    stand_at(rig, 1, 0.75);
    rig_tick(rig, 200);
    assert_contains(engine_runaway(rig->engine)->detail.text, "set each other off");
    assert_true(strtol(variable(rig), NULL, 10) <= MAX_CHAIN / 2 + 1);
}

RUN_TESTS(TEST(a_scene_that_restarts_does_so_even_if_it_is_called_back_as_it_fades),
          TEST(a_reset_after_an_edit_begins_as_the_edited_show_would),
          TEST(a_set_without_a_value_fades_back_and_then_ends), TEST(a_circle_through_a_zone_is_stopped),
          TEST(a_dwell_fades_waits_and_moves_on_and_a_snapshot_in_the_middle_changes_nothing),
          TEST(a_running_rule_ignores_its_event_unless_it_restarts), TEST(each_event_fires_its_own_rules),
          TEST(a_closed_room_fires_only_triggers_and_its_scene_comes_on_at_opening),
          TEST(go_moves_the_playlist_which_carries_on_from_there),
          TEST(rules_in_a_circle_are_stopped_and_named_unless_they_wait),
          TEST(a_rule_that_names_what_is_not_there_is_refused_with_its_line),
          TEST(a_text_shows_a_variable_without_a_new_sheet_and_never_expands_its_value),
          TEST(an_osc_action_types_its_arguments), TEST(a_layer_that_is_reset_shows_nothing_of_its_visitors),
          TEST(every_layer_that_is_reset_does_again_what_it_did_when_new),
          TEST(a_scene_that_restarts_comes_back_without_its_live_values))
