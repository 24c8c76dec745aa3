/* A script's mistakes show only when it runs. So each scene that has one plays for a while, with people who
 * come and go, and with every trigger pulled. */
#include "proto/os/clock.h"
#include "proto/os/simd_choice.h"
#include "proto/wire/packet_writer.h"
#include "server/engine/engine.h"
#include "server/show/trigger.h"
#include "tools/cli/commands.h"
#include "tools/cli/feed_flags.h"

#include <stdio.h>
#include <string.h>

enum {
    BUSY_TICKS = 8 * TICKS_PER_SECOND,
    TRIAL_TICKS = 10 * TICKS_PER_SECOND,
    TRIGGER_TICK = 4 * TICKS_PER_SECOND
};

static void on_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    engine_input(context, &(struct input){INPUT_PACKET, .packet = {format, {HOST_LOOPBACK, 1}, data, size}},
                 &(struct fault){0});
}

static void pull_triggers(struct engine *engine)
{
    struct buffer names = show_triggers(engine_show(engine));
    for (struct reader in = reader_over(names.data, names.size); in.left > 0;) {
        struct buffer packet = trigger_packet(reader_text(&in));
        on_packet(engine, PACKET_OSC, packet.data, packet.size);
        buffer_free(&packet);
    }
    buffer_free(&names);
}

static bool has_none_stopped(const struct engine *engine)
{
    struct script_view script;
    bool ok = true;
    for (size_t i = 0; engine_script(engine, i, &script); i++) {
        if (script.stop_is_news)
            fprintf(stderr, "scoot: %s\n", script.problem);
        ok &= !script.stop_is_news;
    }
    return ok;
}

static bool try_scene(const struct show *show, const char *name)
{
    struct error error;
    struct engine_config config = {simd_choose(), name, .watch = {clock_thread_us, LENIENCY_OFFLINE}};
    struct engine *engine = engine_create(show_hold(show), config, &error);
    struct feed_flags flags;
    struct voice voice;
    feed_flags_init(&flags, "scoot check");
    flags.pattern = "walk";
    feed_flags_voice(&flags, &voice, on_packet, engine);
    voice_suit(&voice, show, 0);
    struct playing playing = {&flags, feed_flags_open(&flags, rect_at(show_stage_rect(show), 1, 1), &error)};
    bool ok = true;
    for (int tick = 0; tick < TRIAL_TICKS && ok; tick++) {
        playing_look(&playing, (double)tick / TICKS_PER_SECOND);
        if (tick < BUSY_TICKS)
            voice_say(&voice, &playing.positions);
        else
            voice_farewell(&voice);
        if (tick == TRIGGER_TICK)
            pull_triggers(engine);
        engine_tick(engine);
        ok = has_none_stopped(engine);
    }
    playing_free(&playing);
    voice_free(&voice);
    engine_destroy(engine);
    return ok;
}

static bool has_script(const struct show_scene *scene)
{
    for (size_t i = 0; i < scene->layers.count; i++)
        if (strcmp(show_layer_at(scene, i)->element.schema->name, "script") == 0)
            return true;
    return false;
}

bool check_scripts(const struct show *show)
{
    bool ok = true;
    for (size_t i = 0; i < show->scenes.count; i++)
        if (has_script(show_scene_at(show, i)))
            ok &= try_scene(show, show_scene_at(show, i)->name);
    return ok;
}
