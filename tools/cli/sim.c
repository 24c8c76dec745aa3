#include "proto/os/clock.h"
#include "proto/os/simd_choice.h"
#include "proto/stream/encoder.h"
#include "server/driver/script_news.h"
#include "server/driver/show_file.h"
#include "server/driver/wall_clock.h"
#include "server/driver/words.h"
#include "server/record/replayer.h"
#include "tools/cli/commands.h"
#include "tools/cli/feed_flags.h"
#include "tools/cli/progress.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_TICKS = 600 };

struct sim {
    struct feed_flags feed;
    const char *scene, *stream_path, *time;
    int start_minute; /* local */
    int ticks;        /* -1: as long as the log */
    bool dumps, lists_events;

    struct engine *engine;
    struct playing playing; /* it has no feed if the replayer drives the engine */
    struct voice voice;
    struct replayer replayer;
    uint64_t streamed_engines;
    FILE *stream;
    int write_error;
    struct encoder *encoder;
    struct peer peer;
};

static void on_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct sim *sim = context;
    struct input input = {.kind = INPUT_PACKET, .packet = {format, {HOST_LOOPBACK, 1}, data, size}};
    struct fault fault;
    if (!engine_input(sim->engine, &input, &fault) && engine_census(sim->engine).rejected == 1)
        fprintf(stderr, "scoot: tick %" PRId64 ": refused input: %s\n", engine_now(sim->engine),
                fault.cause.text);
}

static void tell_time(struct sim *sim, int64_t minutes_run)
{
    struct input input = {.kind = INPUT_CLOCK,
                          .local_minute = clock_minute_after(sim->start_minute, minutes_run)};
    engine_input(sim->engine, &input, NULL);
}

static void write_chunk(void *context, struct chunk *chunk)
{
    struct sim *sim = context;
    if (fwrite(chunk->bytes.data, 1, chunk->bytes.size, sim->stream) != chunk->bytes.size)
        sim->write_error = errno;
}

static bool step_feed(struct sim *sim, int64_t tick)
{
    if (sim->time && tick % TICKS_PER_MINUTE == 0)
        tell_time(sim, tick / TICKS_PER_MINUTE);
    playing_look(&sim->playing, (double)tick / TICKS_PER_SECOND);
    if (sim->feed.pattern || sim->feed.log)
        voice_say(&sim->voice, &sim->playing.positions);
    engine_tick(sim->engine);
    return true;
}

static bool step_recording(struct sim *sim)
{
    bool has_stepped = replayer_step(&sim->replayer);
    sim->engine = sim->replayer.engine;
    return has_stepped;
}

static double ticks_to_take(const struct sim *sim)
{
    if (sim->ticks >= 0)
        return sim->ticks;
    if (!sim->playing.feed)
        return (double)replayer_ticks_left(&sim->replayer);
    return sim->feed.log
               ? ceil((sim->playing.feed->duration_s - sim->feed.from_s) / sim->feed.speed * TICKS_PER_SECOND)
               : DEFAULT_TICKS;
}

static void print_event(const struct event *event)
{
    printf("%s%s%s", event_name(event->kind), event->subject ? " " : "",
           event->subject ? event->subject : "");
    if (event->kind <= EVENT_DWELL)
        printf(" visitor %" PRId64, event->visitor);
    if (event_has_place(event->kind))
        printf(" at %.0f,%.0f", (double)event->at_px.x, (double)event->at_px.y);
    printf(event->kind == EVENT_HIT ? " strength %.2f\n" : "\n", (double)event->strength);
}

static void tell_of_tick(const struct sim *sim)
{
    int64_t tick = engine_now(sim->engine) - 1;
    struct event_list events = engine_events(sim->engine);
    struct deed_list deeds = engine_deeds(sim->engine);
    const struct occasion *runaway = engine_runaway(sim->engine);
    script_news_print(sim->engine);
    if (runaway->tick == tick)
        fprintf(stderr, "scoot: tick %" PRId64 ": an action of %s\n", tick, runaway->detail.text);
    for (size_t i = 0; i < events.count && sim->lists_events; i++) {
        if (events.items[i].kind == EVENT_COUNT)
            continue;
        printf("%" PRId64 " ", tick);
        print_event(&events.items[i]);
    }
    for (size_t i = 0; i < deeds.count && sim->lists_events; i++)
        printf("%" PRId64 " %s by %s\n", tick, deeds.items[i].what, deeds.items[i].who);
}

static void run_ticks(struct sim *sim)
{
    double ticks = ticks_to_take(sim);
    struct progress progress = {0};
    for (int64_t tick = 0; (double)tick < ticks && !sim->write_error &&
                           (sim->playing.feed ? step_feed(sim, tick) : step_recording(sim));
         tick++) {
        tell_of_tick(sim);
        /* A recording of several runs has an engine for each, and their sheets have nothing in common. */
        if (sim->stream && sim->streamed_engines != sim->replayer.engines) {
            sim->streamed_engines = sim->replayer.engines;
            encoder_destroy(sim->encoder);
            sim->encoder = encoder_create();
            sim->peer = (struct peer){0};
        }
        if (sim->stream) {
            words_set_now(sim->engine);
            struct frame frame = engine_frame(sim->engine);
            encoder_advance(sim->encoder, &frame);
            sim->peer.abilities = ABLE_FILMS;
            encoder_send_films(sim->encoder, &sim->peer, SIZE_MAX, (struct sink){write_chunk, sim});
            encoder_send(sim->encoder, &sim->peer, (struct sink){write_chunk, sim});
        }
        if (sim->stream != stdout && !sim->lists_events)
            progress_show(&progress, (double)tick / ticks, "tick %" PRId64, tick);
    }
    progress_end(&progress);
}

static void dump_layer(const struct layer_view *layer)
{
    const struct points *objects = &layer->objects;
    uint32_t *place_of = memory_zeroed(objects->count, sizeof *place_of);
    for (uint32_t i = 0; i < objects->count; i++)
        place_of[layer->numbers ? layer->numbers[i] : i] = i;
    for (uint32_t i = 0; i < objects->count; i++)
        printf("%s,%" PRIu32 ",%.6f,%.6f\n", layer->name, i, (double)objects->x[place_of[i]],
               (double)objects->y[place_of[i]]);
    free(place_of);
}

static void report(const struct sim *sim)
{
    struct layer_view layer;
    if (sim->dumps) {
        puts("layer,index,x,y");
        for (size_t i = 0; engine_layer(sim->engine, i, &layer); i++)
            dump_layer(&layer);
        fflush(stdout);
    }
    fprintf(stderr, "ticks=%" PRId64 " hash=%016" PRIx64 "\n", engine_now(sim->engine),
            engine_hash(sim->engine));
}

/* A reader that has had enough, as `scoot-render --frames` may, is no failure. */
static bool run_to_stream(struct sim *sim, struct error *error)
{
    sim->stream = strcmp(sim->stream_path, "-") == 0 ? stdout : fopen(sim->stream_path, "wbe");
    if (!sim->stream)
        return error_set(error, "cannot write %s: %s", sim->stream_path, strerror(errno));
    sim->encoder = encoder_create();
    run_ticks(sim);
    int cause = fflush(sim->stream) != 0 ? errno : sim->write_error;
    if (sim->stream == stdout)
        clearerr(stdout);
    else
        fclose(sim->stream);
    encoder_destroy(sim->encoder);
    return cause == 0 || cause == EPIPE ||
           error_set(error, "cannot write %s: %s", sim->stream_path, strerror(cause));
}

/* The show that a recording begins with, if it has the scene that is asked for. */
static struct show *recorded_show(const struct sim *sim)
{
    struct replayer replayer = {SIMD_SCALAR, .only_tracks = true, stderr};
    struct error error;
    size_t scene;
    bool is_found =
        replayer_open(&replayer, sim->feed.log, &error) &&
        replayer_seek(&replayer, sim->feed.log_options.from, &error) && replayer_step(&replayer) &&
        (!sim->scene || show_find_scene(engine_show(replayer.engine), sim->scene, &scene, &error));
    struct show *show = is_found ? show_hold(engine_show(replayer.engine)) : NULL;
    replayer_free(&replayer);
    return show;
}

static bool open_show(struct sim *sim, const char *path, struct error *error)
{
    feed_flags_voice(&sim->feed, &sim->voice, on_packet, sim);
    struct show *show = !path && sim->feed.log && is_recording(sim->feed.log) ? recorded_show(sim) : NULL;
    show = show ? show : show_file_load(path, error);
    if (show)
        voice_suit(&sim->voice, show, 0);
    sim->engine = show ? engine_create(show,
                                       (struct engine_config){simd_choose(), sim->scene,
                                                              .watch = {clock_thread_us, LENIENCY_OFFLINE}},
                                       error)
                       : NULL;
    if (sim->engine)
        sim->playing = (struct playing){
            &sim->feed, feed_flags_open(&sim->feed, rect_at(show_stage_rect(show), 1, 1), error)};
    return sim->playing.feed != NULL;
}

static bool simulate(struct sim *sim, const char *path, struct error *error)
{
    const struct feed_flags *f = &sim->feed;
    bool is_varied = path || sim->scene || sim->time || f->pattern || f->format || f->faults ||
                     f->speed != 1 || f->loops || f->range || isfinite(f->skip_empty_s);
    bool reproduces = !is_varied && f->log && is_recording(f->log);
    sim->replayer = (struct replayer){simd_choose(), .remarks = stderr};
    bool ok = reproduces ? replayer_open(&sim->replayer, sim->feed.log, error) &&
                               replayer_seek(&sim->replayer, sim->feed.log_options.from, error)
                         : open_show(sim, path, error);
    if (ok && sim->stream_path)
        ok = run_to_stream(sim, error);
    else if (ok)
        run_ticks(sim);
    if (ok && sim->engine)
        report(sim);
    else if (ok)
        ok = error_set(error, "there is no whole tick in the recording to take");

    if (sim->engine && !reproduces)
        engine_destroy(sim->engine);
    if (sim->playing.feed)
        playing_free(&sim->playing);
    voice_free(&sim->voice);
    replayer_free(&sim->replayer);
    return ok;
}

int command_sim(int argc, char **argv)
{
    struct sim sim = {.ticks = -1};
    feed_flags_init(&sim.feed, "scoot sim");
    const struct flag flags[] = {
        {"scene", "NAME", "hold this scene, in place of the playlist", .text = &sim.scene},
        {"ticks", "N", "how many to take, at 60 a second (600, or the length of the log)",
         .integer = &sim.ticks, .max = INT32_MAX},
        {"time", "WHEN",
         "the local time at the start, as " MOMENT_FORMS "; without it the show is always open",
         .text = &sim.time},
        {"dump", NULL, "print the last state as CSV: layer,index,x,y", .on = &sim.dumps},
        {"events", NULL, "print each event and action, after its tick", .on = &sim.lists_events},
        {"stream", "FILE", "save the frames for 'scoot-render --from'; - is the standard output",
         .text = &sim.stream_path},
        {0},
    };
    const struct command command = {
        sim.feed.command,
        "[SHOW.xml]",
        "Runs a show on a virtual clock, as fast as it can, and ends with a hash of the last state.",
        {flags, sim.feed.choice_table, sim.feed.format_table, sim.feed.pattern_table, sim.feed.playing_table,
         sim.feed.log_table}};
    const char *path = options_parse(&command, argc, argv);
    if (sim.time && !calendar_parse_moment(sim.time, &sim.start_minute))
        options_refuse(command.name, "--time takes " MOMENT_FORMS ", not \"%s\"", sim.time);
    bool streams_to_stdout = sim.stream_path && strcmp(sim.stream_path, "-") == 0;
    if (streams_to_stdout && (sim.dumps || sim.lists_events))
        options_refuse(command.name, "--%s and --stream - cannot share the standard output",
                       sim.dumps ? "dump" : "events");
    if (streams_to_stdout && isatty(STDOUT_FILENO))
        options_refuse(command.name, "the stream is not text; pipe it into 'scoot-render --from -'");

    struct error error;
    return simulate(&sim, path, &error) ? EXIT_SUCCESS : command_fail(&error);
}
