#include "tests/support/rig.h"

static const char SHOW[] = "<hook command='true'/><source name='cam' timeout='off'/>"
                           "<scene name='a' background='#000000'><tiles columns='8' opacity='0.2'/></scene>";
#define OPACITY "/scenes/a/tiles/opacity"

static float opacity(const struct rig *rig)
{
    return engine_frame(rig->engine).sheets[0]->batches[0].style.ramp.colors[0].a;
}

static void a_fade_is_linear_and_leaves_the_shows_text_alone(void **state)
{
    struct rig *rig = rig_start(SHOW);
    assert_true(rig_osc(rig, "/scoot/live" OPACITY, "ff", 1.0, 2.0));
    rig_tick(rig, 30);
    assert_near(opacity(rig), 0.2 + 0.8 / 4, 1e-6);
    /* A second fade goes on from where the first has got to. */
    assert_true(rig_osc(rig, "/scoot/live" OPACITY, "ff", 0.0, 1.0));
    rig_tick(rig, 30);
    assert_near(opacity(rig), 0.2, 1e-6);
    rig_tick(rig, 99);
    assert_near(opacity(rig), 0, 0);
    assert_int_equal(engine_changes(rig->engine).drafts, 0);

    assert_true(rig_osc(rig, "/scoot/live/scenes/a/background", "sf", "#ff8000", 1.0));
    rig_tick(rig, 30);
    assert_near(engine_frame(rig->engine).sheets[0]->background.r, 0.5, 0.005);
    assert_near(engine_frame(rig->engine).sheets[0]->background.g, 0.25, 0.005);
}

static void a_release_or_an_edit_of_that_parameter_ends_it_and_no_other_edit_does(void **state)
{
    struct rig *rig = rig_start(SHOW);
    assert_true(rig_osc(rig, "/scoot/live" OPACITY, "f", 0.9));
    assert_true(rig_osc(rig, "/scoot/scenes/a/tiles/columns", "i", 9));
    assert_near(opacity(rig), 0.9, 1e-6);
    assert_contains(buffer_text(&rig->engine->show->xml), "opacity=\"0.2\"");
    assert_true(rig_osc(rig, "/scoot/live" OPACITY, ""));
    assert_near(opacity(rig), 0.2, 1e-6);

    /* Even back to the value that the file already has. */
    assert_true(rig_osc(rig, "/scoot/live" OPACITY, "ff", 0.9, 9.0));
    rig_tick(rig, 60);
    assert_true(rig_osc(rig, "/scoot" OPACITY, "f", 0.2));
    rig_tick(rig, 60);
    assert_near(opacity(rig), 0.2, 1e-6);
}

static void a_conflict_ends_only_the_value_at_fault_and_none_moves_to_another_element(void **state)
{
    struct rig *rig = rig_start("<source from='192.0.2.1'/><source from='192.0.2.2'/>"
                                "<scene name='a'><tiles columns='8'/><wave/></scene>");
    assert_true(rig_osc(rig, "/scoot/live" OPACITY, "f", 0.5));
    assert_true(rig_osc(rig, "/scoot/live/scenes/a/wave/stiffness", "f", 3000.0));
    assert_true(rig_osc(rig, "/scoot/scenes/a/wave/anchor", "f", 5.0));
    assert_int_equal(rig->engine->live.count, 1);
    assert_near(opacity(rig), 0.5, 0);

    assert_true(rig_osc(rig, "/scoot/live/sources/1/predict", "f", 0.1));
    assert_true(rig_osc(rig, "/scoot/remove", "s", "/scoot/sources/1"));
    assert_int_equal(rig->engine->live.count, 1);
}

static void a_release_gives_the_sheet_a_new_id_for_renderers_that_cannot_follow(void **state)
{
    struct rig *rig = rig_start(SHOW);
    const struct sheet before = *engine_frame(rig->engine).sheets[0];
    assert_true(rig_osc(rig, "/scoot/live" OPACITY, "f", 0.5));
    assert_int_equal(engine_frame(rig->engine).sheets[0]->id, before.id);
    assert_true(rig_osc(rig, "/scoot/live" OPACITY, ""));
    assert_int_not_equal(engine_frame(rig->engine).sheets[0]->id, before.id);
    assert_int_equal(engine_frame(rig->engine).sheets[0]->lineage, before.lineage);
}

static void it_reaches_the_tracker(void **state)
{
    struct rig *rig = rig_start(SHOW);
    rig_osc(rig, "/scoot/node", "iff", 1, 0.25, 0.25);
    assert_true(rig_osc(rig, "/scoot/live/sources/cam/range/x", "ff", 1.0, 0.0));
    rig_tick(rig, 1);
    assert_near(rig_node(rig, 1)->raw_px.x, 1920 * 0.75, 0);
}

static void what_rebuilds_or_belongs_to_the_file_or_is_out_of_range_is_refused(void **state)
{
    struct rig *rig = rig_start(SHOW);
    assert_false(rig_osc(rig, "/scoot/live/scenes/a/tiles/columns", "i", 9));
    assert_contains(rig->fault.cause.text, "cannot be live");
    assert_false(rig_osc(rig, "/scoot/live/hook/command", "s", "false"));
    assert_false(rig_osc(rig, "/scoot/live/scenes/a/tiles/image", "s", "quarters.png"));
    assert_false(rig_osc(rig, "/scoot/live/sources/cam/connect", "s", "127.0.0.1:9"));
    assert_false(rig_osc(rig, "/scoot/live/scenes/a/tiles/spring", "i", 99999));
    assert_false(rig_osc(rig, "/scoot/live" OPACITY, "ff", 0.5, -1.0));
    /* A bundle is obeyed whole or not at all. */
    rig_add(rig, "/scoot/live" OPACITY, "f", 0.5);
    assert_false(rig_osc(rig, "/scoot/live" OPACITY, "f", 2.0));
    assert_near(opacity(rig), 0.2, 1e-6);
}

static void a_snapshot_carries_a_fade_on(void **state)
{
    struct buffer snapshot = {0};
    struct rig *rig = rig_start(SHOW);
    assert_true(rig_osc(rig, "/scoot/live" OPACITY, "ff", 1.0, 2.0));
    rig_tick(rig, 30);
    engine_save(rig->engine, &snapshot);
    rig = rig_start(SHOW);
    assert_int_equal(engine_restore(rig->engine, reader_over(snapshot.data, snapshot.size)), RESTORED);
    assert_near(opacity(rig), 0.4, 1e-6);
    rig_tick(rig, 30);
    assert_near(opacity(rig), 0.6, 1e-6);
    buffer_free(&snapshot);
}

RUN_TESTS(TEST(a_fade_is_linear_and_leaves_the_shows_text_alone),
          TEST(a_release_or_an_edit_of_that_parameter_ends_it_and_no_other_edit_does),
          TEST(a_conflict_ends_only_the_value_at_fault_and_none_moves_to_another_element),
          TEST(a_release_gives_the_sheet_a_new_id_for_renderers_that_cannot_follow),
          TEST(it_reaches_the_tracker),
          TEST(what_rebuilds_or_belongs_to_the_file_or_is_out_of_range_is_refused),
          TEST(a_snapshot_carries_a_fade_on))
