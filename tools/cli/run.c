#include "proto/limits.h"
#include "proto/os/clock.h"
#include "server/io/listen_flags.h"
#include "server/io/show_file.h"
#include "tools/cli/commands.h"
#include "tools/cli/feed_flags.h"
#include "tools/cli/program.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In the order in which they are stopped. */
enum { FEED, RENDERER, DAEMON, CHILD_COUNT };

/* The groups of flags, in the order of the command's table. */
enum {
    OWN_FLAGS,
    CHOICE_FLAGS,
    SCENE_FLAGS,
    LISTEN_FLAGS,
    RENDERER_FLAGS,
    FORMAT_FLAGS,
    PATTERN_FLAGS,
    PLAYING_FLAGS,
    LOG_FLAGS
};

struct run {
    struct program children[CHILD_COUNT];
    struct feed_flags feed;
    struct listen_flags listen;
    double seconds;
    sigset_t signals;

    struct show_stage stage;
    struct address daemon;
    bool feed_is_xml;
};

/* Each flag is handed on to the program that it is meant for. */
static void hand_on(void *context, int group, const struct flag *flag, const char *value)
{
    struct run *run = context;
    if (group < SCENE_FLAGS)
        return;
    struct program *child = &run->children[group <= LISTEN_FLAGS ? DAEMON : FEED];
    if (group == RENDERER_FLAGS)
        child = &run->children[RENDERER];
    program_add_argument(child, "--%s%s%s", flag->name, value ? "=" : "", value ? value : "");
}

/* Finds every mistake that can be found before anything starts. */
static bool prepare(struct run *run, const char *path, struct error *error)
{
    struct voice voice;
    feed_flags_voice(&run->feed, &voice, NULL, NULL);
    run->feed_is_xml = voice.writer.format == PACKET_XML;
    if (run->feed.pattern) {
        struct feed *feed = feed_flags_open(&run->feed, (vec2){1, 1}, error);
        feed->destroy(feed);
    }
    struct show *show = show_file_load(path, error);
    if (!show)
        return false;
    struct optional_host bound = listen_flags_apply(&run->listen, show, run->feed.command).address;
    bool is_anywhere =
        host_equal(bound.host, (struct host){{0}}) || host_equal(bound.host, host_from_ipv4((uint8_t[4]){0}));
    run->daemon.host = bound.is_set && !is_anywhere ? bound.host : HOST_LOOPBACK;
    run->stage = show->stage;
    show_destroy(show);
    return true;
}

static bool start_daemon(struct run *run, const char *path, char *ready, int capacity, struct error *error)
{
    if (path) {
        program_add_argument(&run->children[DAEMON], "--");
        program_add_argument(&run->children[DAEMON], "%s", path);
    }
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    bool ok = program_start(&run->children[DAEMON], ends[1], error);
    close(ends[1]);
    ssize_t length = ok ? read(ends[0], ready, (size_t)capacity - 1) : 0;
    close(ends[0]);
    ready[length > 0 ? length : 0] = '\0';
    fputs(ready, stdout);
    fflush(stdout);
    return ok && (strstr(ready, "http=") || error_set(error, "the daemon did not start"));
}

static struct address_text port_in(const struct run *run, const char *ready, const char *key)
{
    return address_to_text(
        (struct address){run->daemon.host, (uint16_t)strtoul(strstr(ready, key) + strlen(key), NULL, 10)});
}

static bool start_feed(struct run *run, const char *ready, struct error *error)
{
    struct program *feed = &run->children[FEED];
    const struct feed_flags *flags = &run->feed;
    if (!flags->pattern && !flags->log)
        return true;
    feed->subcommand = flags->log ? "replay" : "fake";
    program_add_argument(feed, "--to=%s", port_in(run, ready, run->feed_is_xml ? "xml=" : "osc=").text);
    program_add_argument(feed, "--stage=%dx%d", run->stage.width_px, run->stage.height_px);
    program_add_argument(feed, "--quiet");
    if (flags->log)
        program_add_argument(feed, "--loop");
    program_add_argument(feed, "--");
    program_add_argument(feed, "%s", flags->log ? flags->log : flags->pattern);
    return program_start(feed, STDOUT_FILENO, error);
}

/* Returns when it is told to, when its time is up, or when any child ends. */
static void wait_for_the_end(struct run *run)
{
    int64_t end_us = clock_now_us() + (int64_t)(run->seconds * US_PER_SECOND);
    for (int64_t left_us; (left_us = end_us - clock_now_us()) > 0;) {
        struct timespec timeout = clock_to_timespec(left_us);
        int number = sigtimedwait(&run->signals, NULL, &timeout);
        if (number > 0 && number != SIGCHLD)
            return;
        for (size_t i = 0; i < CHILD_COUNT; i++)
            if (program_has_ended(&run->children[i]))
                return;
    }
}

static bool supervise(struct run *run, const char *path, struct error *error)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD};
    sigemptyset(&run->signals);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaddset(&run->signals, signals[i]);
    sigprocmask(SIG_BLOCK, &run->signals, NULL);

    char ready[128];
    if (!start_daemon(run, path, ready, sizeof ready, error))
        return false;
    program_add_argument(&run->children[RENDERER], "%s", port_in(run, ready, "stream=").text);
    if (!program_start(&run->children[RENDERER], STDOUT_FILENO, error) || !start_feed(run, ready, error))
        return false;
    wait_for_the_end(run);
    return true;
}

int command_run(int argc, char **argv)
{
    struct run run = {.children = {[FEED] = {"scoot"}, [RENDERER] = {"scoot-render"}, [DAEMON] = {"scootd"}},
                      .seconds = 1e10};
    feed_flags_init(&run.feed, "scoot run");
    listen_flags_init(&run.listen);
    /* These are only checked here. */
    struct {
        const char *text;
        int integer;
        struct size size;
        bool on;
    } unused;
    const struct flag own[] = {{"seconds", "S", "stop after this long", .number = &run.seconds, .max = 1e10},
                               {0}};
    const struct flag scene[] = {
        {"scene", "NAME", "hold this scene, in place of the playlist", .text = &unused.text}, {0}};
    const struct flag renderer[] = {
        {"fullscreen", NULL, "fill the display", .on = &unused.on},
        {"display", "N", "open on this display, counted from 0", .integer = &unused.integer, .max = 255},
        {"size", "WxH", "of the window or the picture", .size = &unused.size, .min = 1,
         .max = MAX_STAGE_SIDE_PX},
        {"overlay", NULL, "start with the overlay on", .on = &unused.on},
        {"mouse", NULL, "start with the mouse standing in for a visitor", .on = &unused.on},
        {"backend", "NAME", "draw on the gpu or the cpu", .text = &unused.text},
        {"headless", NULL, "open no window", .on = &unused.on},
        {"frames", "N", "stop after N frames", .integer = &unused.integer, .min = 1, .max = INT32_MAX},
        {"png", "FILE", "save the last frame", .text = &unused.text},
        {0},
    };
    const struct command command = {
        run.feed.command,
        "[SHOW.xml]",
        "Starts a daemon, a renderer and, if asked, stand-in visitors; a log plays round and round.\n"
        "Closing the window or Ctrl-C stops them all.",
        {own, run.feed.choice_table, scene, run.listen.table, renderer, run.feed.format_table,
         run.feed.pattern_table, run.feed.playing_table, run.feed.log_table},
        hand_on,
        &run};
    const char *path = options_parse(&command, argc, argv);

    struct error error;
    bool ok = prepare(&run, path, &error) && supervise(&run, path, &error);
    for (size_t i = 0; i < CHILD_COUNT; i++) {
        program_stop(&run.children[i]);
        ok = ok && program_succeeded(&run.children[i], &error);
        program_free(&run.children[i]);
    }
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
