#include "server/record/replayer.h"
#include "tests/support/rig.h"
#include "tools/rehearsal/rehearsal.h"

static const char SHOW[] =
    "<stage width='320' height='180'/><nodes max='6'/><scene><flinch count='50'/></scene>";

static struct rehearsal rehearsal;

static enum check rehearse(const char *body, void (*tick)(struct engine *engine), int minutes)
{
    struct error error;
    if (rehearsal.engine)
        rehearsal_free(&rehearsal);
    struct show *show = show_from(body, &error);
    rehearsal_init(&rehearsal, show, simd_widest(), 1, rehearsal_first_opening(show, 0));
    rehearsal.tick = tick;
    while (rehearsal.engine->tick < (int64_t)minutes * TICKS_PER_MINUTE && rehearsal_step(&rehearsal))
        continue;
    return rehearsal.failed;
}

static void a_sound_show_passes_in_the_dialects_of_its_sources(void **state)
{
    assert_int_equal(rehearse("<source name='a' port='9'><map address='/p/{id}' args='y _ x'/><range x='320 "
                              "0' y='0 240'/></source>"
                              "<source name='b' from='10.0.0.1' dialect='tsps' coast='1'/><nodes "
                              "merge='30'/><open from='12:00' to='12:10'/><scene/>",
                              engine_tick, 20),
                     CHECK_COUNT);
    assert_int_equal(rehearsal.open_ticks, 10 * TICKS_PER_MINUTE);
    assert_true(rehearsal.engine->tracker.source_heard_tick[1] > 0 &&
                rehearsal.engine->tracker.source_heard_tick[2] > 0);
    assert_true(rehearsal.engine->tracker.rejected > 0 && rehearsal.engine->tracker.nodes.overflow > 0 &&
                rehearsal.reloads > 0);
    assert_true(rehearsal.settled_bytes > 0);
}

static void misplace(struct engine *engine, float x)
{
    engine_tick(engine);
    if (engine->tick >= 1000)
        *(float *)world_scene(&engine->world)->layers[0]->objects.x = x;
}

static void lose_a_value(struct engine *engine)
{
    misplace(engine, NAN);
}

static void lose_an_object(struct engine *engine)
{
    misplace(engine, 321);
}

static void never_let_go(struct engine *engine)
{
    for (struct node *node = engine->tracker.nodes.slots; node < engine->tracker.nodes.slots + 6; node++)
        node->coast_ticks = 1000;
    engine->show->default_source.coast_s = 1;
    engine_tick(engine);
}

static void drop_events(struct engine *engine)
{
    engine_tick(engine);
    if (engine->tick > 200)
        engine->events.count = 0;
}

static void leak(struct engine *engine)
{
    static struct arena hoard;
    engine_tick(engine);
    arena_array(&hoard, 200, 1);
}

static void pull_for_ever(struct engine *engine)
{
    performer_do(&engine->performer, &(struct action){{ACTION_SCHEMAS[ACTION_NEXT]}},
                 (struct cause){.chain = MAX_CHAIN}, "a rule");
    engine_tick(engine);
}

static void each_check_catches_its_broken_engine(void **state)
{
    static void (*const broken[CHECK_SCRIPTS])(struct engine *) = {
        lose_a_value, lose_an_object, never_let_go, drop_events, leak, pull_for_ever};
    rig_file("p.lua", "after(9, error)");
    assert_int_equal(rehearse("<scene><script file='p.lua'/></scene>", engine_tick, 1), CHECK_SCRIPTS);
    for (enum check check = 0; check < CHECK_SCRIPTS; check++)
        assert_int_equal(rehearse(SHOW, broken[check], 30), check);
    assert_int_equal(rehearse(SHOW, engine_tick, 30), CHECK_COUNT);
}

static void it_runs_the_rules_and_the_calendar(void **state)
{
    struct show *show = show_from(
        "<open from='00:00' to='00:02'/><open from='23:57' to='23:59'/><closed dates='12-25'/><scene/>"
        "<on event='every' seconds='30'/><on event='close'/><on event='trigger' name='t'/>",
        &(struct error){""});
    int start;
    assert_true(calendar_parse_moment("2027-12-24 23:55", &start));
    rehearsal_free(&rehearsal);
    rehearsal_init(&rehearsal, show, simd_widest(), 1, start);
    for (int tick = 0; tick < 10 * TICKS_PER_MINUTE; tick++)
        assert_true(rehearsal_step(&rehearsal));
    assert_int_equal(rehearsal.open_ticks, 2 * TICKS_PER_MINUTE);
    assert_int_equal(engine_rule(rehearsal.engine, 0).times, 4);
    assert_int_equal(engine_rule(rehearsal.engine, 1).times, 1);
    assert_true(engine_rule(rehearsal.engine, 2).times > 0);
}

static void what_it_saves_replays_exactly(void **state)
{
    struct error error;
    char folder[] = "/tmp/scoot-test-XXXXXX";
    rehearse(SHOW, engine_tick, 12);
    assert_true(rehearsal_save(&rehearsal, mkdtemp(folder), &error));

    struct replayer replayer = {SIMD_SCALAR, .remarks = stderr};
    assert_true(replayer_open(&replayer, folder, &error));
    while (replayer_step(&replayer))
        continue;
    assert_int_equal(replayer.matches, 2 * 60 / 5);
    assert_int_equal(engine_hash(replayer.engine), engine_hash(rehearsal.engine));
    remove(replayer.paths[0]);
    remove(folder);
    replayer_free(&replayer);
}

static void a_short_one_meets_visitors_whatever_the_opening_hours(void **state)
{
    assert_int_equal(rehearse("<open days='tue' from='19:00' to='23:00'/><scene/>", engine_tick, 2),
                     CHECK_COUNT);
    assert_int_equal(rehearsal.open_ticks, 2 * TICKS_PER_MINUTE);
    assert_true(rehearsal.engine->tracker.nodes.entered > 0);
}

static void a_source_that_ignores_lists_is_not_fed_tuio(void **state)
{
    assert_int_equal(rehearse("<source port='9' alive='no'/><scene/>", engine_tick, 60), CHECK_COUNT);
}

RUN_TESTS(TEST(a_short_one_meets_visitors_whatever_the_opening_hours),
          TEST(a_source_that_ignores_lists_is_not_fed_tuio),
          TEST(a_sound_show_passes_in_the_dialects_of_its_sources),
          TEST(each_check_catches_its_broken_engine), TEST(it_runs_the_rules_and_the_calendar),
          TEST(what_it_saves_replays_exactly))
