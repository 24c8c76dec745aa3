#include "tests/support/rig.h"

#define FIXTURES SCOOT_SOURCE_DIR "/tests/fixtures/"

/* Every kind of layer, and something in every other section. */
static struct rig *start_busy_show(void)
{
    struct rig *rig =
        rig_start("<stage width='480' height='270'/><nodes max='6'/><playlist seconds='1.5' fade='0.5'/>"
                  "<zone name='left' points='0,0 240,0 240,270 0,270' dwell='1'/><zone name='spot' "
                  "points='300,60 440,60 370,220'/>"
                  "<scene name='pieces'><tiles image='quarters.jpg' columns='12'/><flinch shape='corner.png' "
                  "count='60' size='8'/>"
                  "<swarm count='150'/><eye count='2' size='110' sprite='quarters.png'/><halos/></scene>"
                  "<scene name='toys'><wave count='2' points='17'/><wells count='6' trail='0.2'/><orbits "
                  "count='6' trail='0.2'/>"
                  "<ragdoll figures='1' ropes='1' cloths='0' balls='2'/><shader "
                  "file='plain.fs'/><trails/><bloom/></scene>"
                  "<scene name='more'><flock count='3' size='20'/><ripples cells='1000'/><smoke "
                  "cells='1000'/><links/><image file='quarters.png'/><video "
                  "file='quarters.png'/><text>Hello</text><sound file='beep.wav'/></scene><on "
                  "event='enter'><wait seconds='1'/></on><scene name='own'><script "
                  "file='state.lua'/><bodies/></scene>");
    assert_true(rig_osc(rig, "/scoot/live/nodes/merge", "ff", 9.0, 5.0));
    rig_osc(rig, "/scoot/node", "iff", 1, 0.25, 0.25);
    rig_tick(rig, 3);
    return rig;
}

static struct buffer survey(struct engine *engine)
{
    struct buffer lines = {0};
    buffer_printf(&lines, "\n");
    engine_snapshot(engine, &(struct snapshot){ARCHIVE_SURVEY, &lines});
    buffer_text(&lines);
    return lines;
}

/* sections.txt has a line for every version of every section that has ever been released. */
static void no_section_changes_its_layout_without_a_new_version(void **state)
{
    struct buffer released = read_whole_file(FIXTURES "sections.txt");
    struct buffer lines = survey(start_busy_show()->engine);
    for (const struct schema *const *layer = LAYER_SCHEMAS; *layer; layer++) {
        char start[64];
        snprintf(start, sizeof start, "\n%s:", (*layer)->name);
        if (!strstr(buffer_text(&lines), start))
            fail_msg("add a <%s> to this test's show", (*layer)->name);
    }
    for (const char *line = buffer_text(&lines); line[1]; line = strchr(line + 1, '\n')) {
        size_t head = strcspn(line, "=");
        size_t whole = strcspn(line + 1, "\n") + 2;
        const char *known = memmem(released.data, released.size, line, head);
        if (known && strncmp(known, line, whole) == 0)
            continue;
        printf("%.*s", (int)whole - 1, line + 1);
        fail_msg("%s", known ? "that section is stored differently, so it needs a new version"
                             : "add that line to sections.txt");
    }
    buffer_free(&released);
    buffer_free(&lines);
}

static struct buffer save_after_a_push(const char *body)
{
    struct buffer snapshot = {0};
    struct rig *rig = rig_start("%s", body);
    rig_osc(rig, "/scoot/node", "iff", 1, 0.5, 0.5);
    rig_tick(rig, 20);
    engine_save(rig->engine, &snapshot);
    return snapshot;
}

static enum restoration restore(struct rig *rig, const struct buffer *snapshot)
{
    return engine_restore(rig->engine, reader_over(snapshot->data, snapshot->size));
}

static uint64_t hash_of_layer(const struct rig *rig, size_t index)
{
    const struct layer *layer = world_scene(&rig->engine->world)->layers[index];
    return layer_type_of(layer)->hash(layer, 0);
}

/* Another number of columns stands for a release that makes the same show's layer differently. */
static void a_layer_that_is_made_differently_starts_afresh_and_the_rest_is_restored(void **state)
{
    static const char then[] = "<scene><tiles columns='30' rows='9'/><swarm count='300'/></scene>";
    static const char now[] = "<scene><tiles columns='31' rows='9'/><swarm count='300'/></scene>";
    struct buffer snapshot = save_after_a_push(then);
    struct rig *rig = rig_start(then);
    uint64_t fresh_swarm = hash_of_layer(rig, 1);
    assert_int_equal(restore(rig, &snapshot), RESTORED);
    uint64_t swarm = hash_of_layer(rig, 1);
    assert_int_not_equal(swarm, fresh_swarm);

    rig = rig_start(now);
    uint64_t fresh_tiles = hash_of_layer(rig, 0);
    assert_int_equal(restore(rig, &snapshot), RESTORED_IN_PART);
    assert_int_equal(hash_of_layer(rig, 0), fresh_tiles);
    assert_int_equal(hash_of_layer(rig, 1), swarm);
    assert_int_equal(rig_visible(rig), 1);
    assert_int_equal(engine_now(rig->engine), 20);
    buffer_free(&snapshot);
}

static void sections_from_a_later_release_are_passed_over_and_a_cut_one_is_damage(void **state)
{
    static const char body[] = "<scene name='a'><wells/></scene>";
    struct buffer snapshot = save_after_a_push(body);
    size_t mark = snapshot_begin_section(&snapshot, "weather", 1);
    buffer_u32(&snapshot, 7);
    snapshot_end_section(&snapshot, mark);
    assert_int_equal(restore(rig_start(body), &snapshot), RESTORED);

    uint8_t *name = memmem(snapshot.data, snapshot.size, "wells:wells:a", 13);
    store_u32(name + 13, 99);
    assert_int_equal(restore(rig_start(body), &snapshot), RESTORED_IN_PART);
    snapshot.size = (size_t)(name - snapshot.data) + 40;
    assert_int_equal(restore(rig_start(body), &snapshot), NOT_RESTORED);
    buffer_free(&snapshot);
}

static void statistics_are_no_part_of_a_snapshot(void **state)
{
    struct buffer before = {0};
    struct buffer after = {0};
    struct rig *rig = start_busy_show();
    engine_save(rig->engine, &before);
    assert_false(rig_bytes(rig, PACKET_OSC, "/scoot/node\0,f", 14));
    assert_int_equal(engine_census(rig->engine).rejected, 1);
    engine_save(rig->engine, &after);
    assert_true(buffer_equal(&before, &after));
    buffer_free(&before);
    buffer_free(&after);
}

/* Otherwise a recording would lose a layer's state whenever the operator had moved one of its sliders. */
static const char *file_for(const struct schema *layer)
{
    const struct param *file = schema_find_param(layer, "file");
    if (!file)
        return "";
    if (strcmp(layer->name, "script") == 0)
        return "file='state.lua'";
    if (file->is_sound)
        return "file='beep.wav'";
    return file->type == PARAM_TYPE_IMAGE ? "file='quarters.png'" : "file='plain.fs'";
}

static void how_a_layer_was_made_depends_on_nothing_that_can_change_without_a_rebuild(void **state)
{
    for (const struct schema *const *layer = LAYER_SCHEMAS; *layer; layer++) {
        for (const struct param *param = (*layer)->params; param->name; param++) {
            if (param->rebuilds || param->type != PARAM_TYPE_NUMBER)
                continue;
            char address[128];
            snprintf(address, sizeof address, "/scoot/scenes/a/%s/%s", (*layer)->name, param->name);
            struct rig *rig = rig_start("<stage width='320' height='180'/><scene name='a'><%s %s/></scene>",
                                        (*layer)->name, file_for(*layer));
            if (!rig_osc(rig, address, "f", param->min + (param->max - param->min) / 64))
                continue;
            struct buffer snapshot = {0};
            engine_save(rig->engine, &snapshot);
            rig =
                rig_start_show(show_from_file(&rig->engine->show->xml, &(struct error){""}), NULL, SIMD_128);
            if (restore(rig, &snapshot) != RESTORED)
                fail_msg("%s", address);
            buffer_free(&snapshot);
        }
    }
}

RUN_TESTS(TEST(no_section_changes_its_layout_without_a_new_version),
          TEST(a_layer_that_is_made_differently_starts_afresh_and_the_rest_is_restored),
          TEST(sections_from_a_later_release_are_passed_over_and_a_cut_one_is_damage),
          TEST(statistics_are_no_part_of_a_snapshot),
          TEST(how_a_layer_was_made_depends_on_nothing_that_can_change_without_a_rebuild))
