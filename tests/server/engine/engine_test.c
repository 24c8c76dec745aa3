#include "server/daemon/clerk.h"
#include "server/driver/show_file.h"
#include "tests/support/rig.h"
#include "tools/feed/voice.h"

static void on_packet(void *rig, enum packet_format format, const uint8_t *data, size_t size)
{
    rig_bytes(rig, format, data, size);
}

/* A faulty crowd, of more people than there are nodes. `between` may interfere before each tick. */
static uint64_t play(struct rig *rig, int ticks, void (*between)(struct rig *rig, int tick))
{
    struct error error;
    struct voice voice;
    struct positions positions = {0};
    struct feed *feed = feed_from_pattern("walk", 45, 1, (vec2){1920, 1080}, &error);
    voice_init(&voice, "tuio", on_packet, rig, &error);
    faults_choose(&voice.faults, "all", 1, &error);
    for (int tick = 0; tick < ticks; tick++) {
        if (between)
            between(rig, tick);
        positions.count = 0;
        feed->look(feed, tick / 60.0, &positions);
        if (tick % 2 == 0)
            voice_say(&voice, &positions);
        rig_tick(rig, 1);
    }
    voice_free(&voice);
    feed->destroy(feed);
    free(positions.items);
    return scene_hash(world_scene(&rig->engine->world), 0);
}

static struct show *copy_of(const struct show *show)
{
    struct error error;
    return show_read(&(struct show_origin){"copy", show->xml.data, show->xml.size}, LAYER_SCHEMAS, &error);
}

static void reload_or_restore(struct rig *rig, int tick)
{
    struct error error;
    if (tick == 40)
        engine_input(rig->engine, &(struct input){INPUT_SHOW, .show = copy_of(rig->engine->show)}, NULL);
    if (tick != 81)
        return;
    struct buffer snapshot = {0};
    struct engine *restored =
        engine_create(copy_of(rig->engine->show), (struct engine_config){SIMD_128}, &error);
    engine_save(rig->engine, &snapshot);
    assert_int_equal(engine_restore(restored, reader_over(snapshot.data, snapshot.size)), RESTORED);
    engine_destroy(rig->engine);
    rig->engine = restored;
    buffer_free(&snapshot);
}

static void neither_a_reload_nor_a_snapshot_changes_a_bit_of_any_scene(void **state)
{
    static const char *const scenes[] = {"tiles",  "swarm",   "flinch", "eye",     "wave",  "wells",
                                         "orbits", "ragdoll", "flock",  "ripples", "smoke", "links"};
    uint64_t all = 0;
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        uint64_t undisturbed = play(rig_start_built_in(scenes[i], ""), 160, NULL);
        assert_int_equal(play(rig_start_built_in(scenes[i], ""), 160, reload_or_restore), undisturbed);
        all = hash_u64(all, undisturbed);
    }
    /* If a change to the physics or the tracking moves this, raise ENGINE_REVISION and note the new value. */
    assert_int_equal(ENGINE_REVISION, 2);
    assert_int_equal(all, 0x9cd05e3a7b9a976);
}

static const char SMALL[] = "<scene name='a'><tiles columns='30'/><wells/><swarm count='300'/></scene>";

static void step_the_wall_clock(struct rig *rig, int tick)
{
    engine_input(rig->engine, &(struct input){INPUT_CLOCK, .local_minute = tick * 997 % MINUTES_PER_WEEK},
                 NULL);
}

static void motion_is_the_same_whatever_the_clocks_say(void **state)
{
    uint64_t from_zero = play(rig_start(SMALL), 600, NULL);
    static const int64_t starts_s[] = {(INT64_C(1) << 32) / 1000 - 3, 183 * INT64_C(86400),
                                       2000 * INT64_C(86400)};
    for (size_t i = 0; i < COUNT_OF(starts_s); i++) {
        struct rig *rig = rig_start(SMALL);
        rig->engine->tick = starts_s[i] * TICKS_PER_SECOND;
        assert_int_equal(play(rig, 600, step_the_wall_clock), from_zero);
    }
}

static void a_change_keeps_visitors_comments_and_the_layers_that_it_does_not_touch(void **state)
{
    struct rig *rig = rig_start("<!-- mine -->\r\n<source name='cam' timeout='off'/>%s", SMALL);
    rig_osc(rig, "/scoot/node", "iff", 1, 0.25, 0.25);
    rig_tick(rig, 30);
    const struct scene *scene = world_scene(&rig->engine->world);
    struct scene before = *scene;
    assert_true(rig_osc(rig, "/scoot/scenes/a/tiles/force", "f", 12.5));
    assert_int_equal(scene->sheet.id, before.sheet.id);

    rig_add(rig, "/scoot/scenes/a/swarm/count", "f", 69.6);
    assert_true(rig_osc(rig, "/scoot/sources/cam/range/x", "ff", 1.0, 0.0));
    rig_tick(rig, 1);
    assert_ptr_equal(scene->layers[0], before.layers[0]);
    assert_int_equal(scene->layers[2]->objects.count, 70);
    assert_int_not_equal(scene->sheet.id, before.sheet.id);
    assert_int_equal(rig_node(rig, 1)->visitor, 1);
    assert_near(rig_node(rig, 1)->raw_px.x, 1440, 0);
    assert_contains(buffer_text(&rig->engine->show->xml), "<!-- mine -->\r\n");
    assert_contains(buffer_text(&rig->engine->show->xml), "<tiles columns=\"30\" force=\"12.5\"/>");
}

static void stage(struct rig *rig, struct workshop *workshop)
{
    while (workshop_build_next(workshop))
        continue;
    engine_input(rig->engine, &(struct input){INPUT_STAGE, .workshop = workshop}, NULL);
    workshop_destroy(workshop);
}

static void with_a_builder_no_input_builds_a_layer_and_no_edit_is_lost(void **state)
{
    struct rig *rig = rig_start("<scene name='a'><tiles columns='2' rows='1'/></scene>");
    struct engine *engine = rig->engine;
    const struct image *picture = world_scene(&engine->world)->sheet.batches[0].image;
    engine->config.has_builder = true;
    assert_true(rig_osc(rig, "/scoot/nodes/merge", "i", 5));
    assert_near(engine->show->nodes.merge_px, 5, 0);

    assert_true(rig_osc(rig, "/scoot/scenes/a/tiles/columns", "i", 3));
    struct workshop *first = world_plan(&engine->world, engine->draft);
    assert_true(rig_osc(rig, "/scoot/scenes/a/tiles/columns", "i", 4));
    assert_true(rig_osc(rig, "/scoot/scenes/a/tiles/columns", "i", 5));
    assert_int_equal(rig_objects(rig, 0)->count, 2);
    stage(rig, first);
    assert_int_equal(rig_objects(rig, 0)->count, 3);

    /* What comes during the last build goes on stage with it. */
    struct workshop *last = world_plan(&engine->world, engine->draft);
    assert_true(rig_osc(rig, "/scoot/nodes/merge", "i", 6));
    stage(rig, last);
    assert_int_equal(rig_objects(rig, 0)->count, 5);
    assert_near(engine->show->nodes.merge_px, 6, 0);
    assert_ptr_equal(engine->draft, engine->show);
    assert_ptr_equal(world_scene(&engine->world)->sheet.batches[0].image, picture);
}

static void a_scene_that_is_still_being_built_can_be_held(void **state)
{
    struct error error;
    struct rig *rig = rig_start("<scene name='a'/>");
    rig->engine->config.has_builder = true;
    struct show *two = show_from("<scene name='a'/><scene name='b'><wells/></scene>", &error);
    engine_input(rig->engine, &(struct input){INPUT_SHOW, .show = two}, NULL);
    assert_true(rig_osc(rig, "/scoot/scene", "s", "b"));
    assert_false(rig_osc(rig, "/scoot/scene", "s", "c"));
    assert_null(engine_desk(rig->engine).held_scene);
    stage(rig, engine_plan(rig->engine, two));
    assert_string_equal(engine_desk(rig->engine).held_scene, "b");
}

static void fewer_nodes_put_the_rest_in_line(void **state)
{
    struct rig *rig = rig_start("<scene/>");
    rig_osc(rig, "/scoot/nodes", "ffffff", 0.1, 0.1, 0.2, 0.2, 0.3, 0.3);
    assert_true(rig_osc(rig, "/scoot/nodes/max", "i", 1));
    rig_tick(rig, 1);
    assert_int_equal(rig_visible(rig), 1);
    assert_int_equal(rig->engine->tracker.nodes.waiting, 2);
}

static void a_bad_or_forbidden_change_changes_nothing(void **state)
{
    struct rig *rig =
        rig_start("<allow host='10.0.0.7'/><hook command='true'/><source name='cam'/>%s", SMALL);
    rig_add(rig, "/scoot/blackout", "i", 1);
    assert_false(rig_osc(rig, "/scoot/scenes/a/tiles/spring", "i", 99999));
    assert_contains(rig->fault.cause.text, "overshoot");
    assert_false(rig_osc(rig, "/scoot/hook/command", "s", "false"));
    assert_contains(rig->fault.cause.text, "only the show file has /scoot/hook");
    assert_false(rig_osc(rig, "/scoot/scenes/a/tiles/image", "s", "quarters.png"));
    assert_false(rig_osc(rig, "/scoot/add", "sss", "/scoot/sources", "connect", "127.0.0.1:9"));
    assert_false(rig_osc(rig, "/scoot/scenes/a/background", "s", "#000\"/><hook command=\"x"));
    host_parse("10.0.0.8", &rig->from.host);
    assert_false(rig_osc(rig, "/scoot/blackout", "i", 1));
    assert_int_equal(rig->engine->drafts, 0);
    assert_false(rig->engine->world.staging.is_blacked_out);

    host_parse("10.0.0.7", &rig->from.host);
    assert_true(rig_osc(rig, "/scoot/blackout", "i", 1));
    rig_tick(rig, 16);
    assert_near(engine_frame(rig->engine).brightness, 0, 0);
    assert_true(rig_osc(rig, "/scoot/add", "sss", "/scoot/sources", "from", "192.0.2.1"));
}

static void removing_a_parameter_leaves_it_to_its_default(void **state)
{
    struct rig *rig =
        rig_start("<zone name='z' points='0,0 9,0 9,9'/><scene name='a'><tiles force='9'/></scene>");
    assert_true(rig_osc(rig, "/scoot/remove", "s", "/scoot/scenes/a/tiles/force"));
    assert_contains(buffer_text(&rig->engine->show->xml), "<tiles/>");
    assert_true(rig_osc(rig, "/scoot/remove", "s", "/scoot/nodes/merge"));
    assert_false(rig_osc(rig, "/scoot/remove", "s", "/scoot/zones/z/points"));
    assert_false(rig_osc(rig, "/scoot/remove", "s", "/scoot/stage/width"));
    assert_false(rig_osc(rig, "/scoot/remove", "s", "/scoot"));
    assert_int_equal(rig->engine->drafts, 1);
}

static void a_day_is_summed_up_when_it_ends(void **state)
{
    static struct clerk clerk;
    struct error line;
    struct rig *rig = rig_start("<source timeout='2'/><scene/>");
    rig_osc(rig, "/scoot/nodes", "ffff", 0.1, 0.1, 0.2, 0.2);
    for (int tick = 0; tick <= 600; tick++) {
        engine_input(
            rig->engine,
            &(struct input){INPUT_CLOCK, .local_minute = calendar_minute(2 * 86400 - 10 + tick / 60)}, NULL);
        rig_tick(rig, 1);
        assert_int_equal(clerk_tick(&clerk, rig->engine, false, &line), tick == 600);
    }
    assert_string_equal(line.text, "1970-01-02 had 2 visits, with a mean dwell of 2.0 s");
    assert_int_equal(clerk_visits_today(&clerk), 0);
    clerk_close(&clerk);
}

RUN_TESTS(TEST(neither_a_reload_nor_a_snapshot_changes_a_bit_of_any_scene),
          TEST(motion_is_the_same_whatever_the_clocks_say),
          TEST(a_change_keeps_visitors_comments_and_the_layers_that_it_does_not_touch),
          TEST(with_a_builder_no_input_builds_a_layer_and_no_edit_is_lost),
          TEST(a_scene_that_is_still_being_built_can_be_held), TEST(fewer_nodes_put_the_rest_in_line),
          TEST(a_bad_or_forbidden_change_changes_nothing),
          TEST(removing_a_parameter_leaves_it_to_its_default), TEST(a_day_is_summed_up_when_it_ends))
