#include "proto/limits.h"
#include "proto/os/file.h"
#include "proto/os/log.h"
#include "proto/stream/display_name.h"
#include "server/driver/listen_flags.h"
#include "server/driver/show_file.h"
#include "server/driver/wall_clock.h"
#include "tools/cli/commands.h"
#include "tools/cli/feed_flags.h"
#include "tools/cli/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
    struct supervisor supervisor;
    struct program daemon, renderer, feeder; /* with the arguments that they are to be given */
    struct feed_flags feed;
    struct listen_flags listen;
    double seconds;
    const char *record, *png, *screen, *display;
    int frames;
    bool records_nothing, is_fullscreen, works_equipment;

    const char *scene;
    const char *path; /* NULL for the built-in show */
    uint64_t stamp;   /* of that file, when it was last read */
    struct show *show;
    char ready[128];
};

/* Each flag is handed on to the program that it is meant for. */
static void hand_on(void *context, int group, const struct flag *flag, const char *value)
{
    struct run *run = context;
    if (group < SCENE_FLAGS)
        return;
    struct program *child = group <= LISTEN_FLAGS ? &run->daemon : &run->feeder;
    program_add_argument(group == RENDERER_FLAGS ? &run->renderer : child, "--%s%s%s", flag->name,
                         value ? "=" : "", value ? value : "");
}

static struct program *take_charge(struct run *run, const struct program *model)
{
    return &supervisor_add(&run->supervisor, program_copy(model))->program;
}

static uint16_t port_of(const struct run *run, const char *name)
{
    return (uint16_t)strtoul(strstr(run->ready, name) + strlen(name) + 1, NULL, 10);
}

static void choose_recording(const struct run *run, struct program *daemon)
{
    struct buffer usual = state_path("recordings");
    if (run->record || !(run->records_nothing || run->show->record.folder))
        program_add_argument(daemon, "--record=%s", run->record ? run->record : buffer_text(&usual));
    buffer_free(&usual);
}

static bool start_daemon(struct run *run, struct error *error)
{
    struct program *daemon = take_charge(run, &run->daemon);
    daemon->operand = run->path;
    choose_recording(run, daemon);
    if ((run->feed.pattern || run->feed.log) && !run->works_equipment)
        program_add_argument(daemon, "--no-equipment");
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    bool ok = program_start(daemon, ends[1], error);
    close(ends[1]);
    ok = ok && ((read(ends[0], run->ready, sizeof run->ready - 1) > 0 && strstr(run->ready, "http=")) ||
                error_set(error, "the daemon did not start"));
    close(ends[0]);
    fputs(run->ready, stdout);
    fflush(stdout);

    /* Ports that were picked as free must be the same after a restart. */
    static const char *const ports[] = {"osc", "xml", "stream", "http"};
    for (size_t i = 0; i < COUNT_OF(ports) && ok; i++)
        program_add_argument(daemon, "--%s-port=%u", ports[i], port_of(run, ports[i]));
    return ok;
}

/* With several screens, each picture has its screen's name before the suffix. */
static struct program plan_renderer(const struct run *run, const char *screen, const char *display,
                                    bool is_one_of_several)
{
    struct program renderer = program_copy(&run->renderer);
    program_add_argument(&renderer, "127.0.0.1:%u", port_of(run, "stream"));
    if (screen)
        program_add_argument(&renderer, "--screen=%s", screen);
    if (display)
        program_add_argument(&renderer, "--display=%s", display);
    if (run->is_fullscreen)
        program_add_argument(&renderer, "--fullscreen");
    if (run->frames > 0)
        program_add_argument(&renderer, "--frames=%d", run->frames);
    const char *dot = run->png && is_one_of_several ? strrchr(run->png, '.') : NULL;
    if (dot && !strchr(dot, '/'))
        program_add_argument(&renderer, "--png=%.*s-%s%s", (int)(dot - run->png), run->png, screen, dot);
    else if (run->png)
        program_add_argument(&renderer, "--png=%s%s", run->png, is_one_of_several ? screen : "");
    return renderer;
}

/* Returns how many there are to be. */
static size_t plan_renderers(const struct run *run, const struct show *show,
                             struct program plans[MAX_SCREENS])
{
    const struct list *screens = &show->screens;
    size_t count = 0;
    if (run->screen || screens->count == 0)
        plans[count++] = plan_renderer(run, run->screen, run->display, false);
    int next_display = run->display ? display_name_to_number(run->display) : 0;
    for (size_t i = 0; i < screens->count && !run->screen; i++) {
        const struct show_screen *screen = (const struct show_screen *)screens->items[i];
        if (screen->is_remote)
            continue;
        char in_turn[16];
        bool takes_turn = run->is_fullscreen && next_display != NOT_A_NUMBER;
        snprintf(in_turn, sizeof in_turn, "%d", takes_turn ? next_display++ : 0);
        const char *usual = takes_turn ? in_turn : run->display;
        plans[count++] = plan_renderer(run, screen->output.name,
                                       strcmp(screen->display, PARAM_AUTO) == 0 ? usual : screen->display,
                                       screens->count > 1);
    }
    return count;
}

static bool start_renderers(struct run *run, struct error *error)
{
    struct program plans[MAX_SCREENS];
    size_t count = plan_renderers(run, run->show, plans);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        struct charge *charge = supervisor_add(&run->supervisor, plans[i]);
        charge->has_an_end = run->frames > 0;
        ok = ok && program_start(&charge->program, STDOUT_FILENO, error);
    }
    return ok;
}

/* An edit may add, remove or move a screen, or take away the scene that the daemon would be restarted on. A
 * mistake in it is for the daemon to report. */
static void follow_show(void *context)
{
    struct run *run = context;
    uint64_t stamp = show_file_stamp(run->path);
    struct error ignored;
    struct show *show = stamp == run->stamp ? NULL : show_file_reload(run->path, run->show, &ignored);
    run->stamp = stamp;
    if (!show)
        return;
    size_t scene;
    if (run->scene && !show_find_scene(show, run->scene, &scene, &ignored))
        program_drop_argument(&run->supervisor.charges[0].program, "--scene=");
    struct program plans[MAX_SCREENS];
    supervisor_replace(&run->supervisor, run->renderer.name, plans, plan_renderers(run, show, plans));
    show_release(run->show);
    run->show = show;
}

static bool start_feed(struct run *run, bool is_xml, struct error *error)
{
    const struct feed_flags *flags = &run->feed;
    if (!flags->pattern && !flags->log)
        return true;
    struct program *feed = take_charge(run, &run->feeder);
    feed->subcommand = flags->log ? "replay" : "fake";
    feed->operand = flags->log ? flags->log : flags->pattern;
    program_add_argument(feed, "--to=127.0.0.1:%u", port_of(run, is_xml ? "xml" : "osc"));
    if (run->path)
        program_add_argument(feed, "--show=%s", run->path);
    program_add_argument(feed, "--quiet");
    if (flags->log)
        program_add_argument(feed, "--loop");
    return program_start(feed, STDOUT_FILENO, error);
}

static bool supervise(struct run *run, struct error *error)
{
    /* Every mistake that can be found before anything starts. */
    struct voice voice;
    feed_flags_voice(&run->feed, &voice, NULL, NULL);
    if (run->feed.pattern) {
        struct feed *feed = feed_flags_open(&run->feed, (vec2){1, 1}, error);
        feed->destroy(feed);
    }
    if (run->path && run->frames == 0) {
        run->stamp = show_file_stamp(run->path);
        run->supervisor.review = follow_show;
        run->supervisor.context = run;
    }
    run->show = show_file_load_or_last_good(run->path, error);
    if (!run->show)
        return false;
    listen_flags_apply(&run->listen, run->show, run->feed.command);
    if (!show_is_open(run->show, wall_time_minute(wall_time_now())))
        log_warning("the stage is black, because this is outside the show's opening hours");

    supervisor_take_signals(&run->supervisor);
    bool ok = start_daemon(run, error) && start_renderers(run, error) &&
              start_feed(run, voice.writer.format == PACKET_XML, error) &&
              supervisor_watch(&run->supervisor, run->seconds, error);
    show_release(run->show);
    return ok;
}

int command_run(int argc, char **argv)
{
    static struct run run = {
        .daemon = {"scootd"}, .renderer = {"scoot-render"}, .feeder = {"scoot"}, .seconds = 1e10};
    feed_flags_init(&run.feed, "scoot run");
    listen_flags_init(&run.listen);
    /* These are only checked here. */
    struct {
        const char *text;
        struct size size;
        bool on;
    } unused;
    const struct flag own[] = {
        {"seconds", "S", "stop after this long", .number = &run.seconds, .max = 1e10},
        {"record", "DIR", "record there, rather than in ~/.local/state/scoot/recordings",
         .text = &run.record},
        {"no-record", NULL, "do not record, unless the show asks for it", .on = &run.records_nothing},
        {"equipment", NULL, "work the lights and projectors even with --fake or --log",
         .on = &run.works_equipment},
        {"screen", "NAME", "show only this screen, rather than each that is not remote", .text = &run.screen},
        {"fullscreen", NULL, "fill a display with each screen", .on = &run.is_fullscreen},
        {"display", "WHICH", "start from this display, counted from 0; or name its connector or place",
         .text = &run.display},
        {"frames", "N", "stop after N frames", .integer = &run.frames, .min = 1, .max = INT32_MAX},
        {"png", "FILE", "save the last frame", .text = &run.png},
        {0},
    };
    const struct flag scene[] = {
        {"scene", "NAME", "hold this scene, in place of the playlist", .text = &run.scene}, {0}};
    const struct flag renderer[] = {
        {"size", "WxH", "of the window or the picture", .size = &unused.size, .min = 1,
         .max = MAX_STAGE_SIDE_PX},
        {"overlay", NULL, "start with the overlay on", .on = &unused.on},
        {"mouse", NULL, "start with the mouse standing in for a visitor", .on = &unused.on},
        {"backend", "NAME", "draw on the gpu or the cpu", .text = &unused.text},
        {"mute", NULL, "play no sound", .on = &unused.on},
        {"sound-device", "NAME", "play there, whatever the show says", .text = &unused.text},
        {"headless", NULL, "open no window", .on = &unused.on},
        {0},
    };
    const struct command command = {
        run.feed.command,
        "[SHOW.xml]",
        "Starts a daemon, renderers and, if asked, stand-in visitors, and restarts any that dies or hangs.\n"
        "Closing the window or Ctrl-C stops them all.",
        {own, run.feed.choice_table, scene, run.listen.table, renderer, run.feed.format_table,
         run.feed.pattern_table, run.feed.playing_table, run.feed.log_table},
        hand_on,
        &run};
    run.path = options_parse(&command, argc, argv);
    if (run.display && !display_name_is_valid(run.display))
        options_refuse(command.name, "--display takes " DISPLAY_NAME_FORMS ", not \"%s\"", run.display);

    struct error error;
    bool ok = supervisor_stop(&run.supervisor, supervise(&run, &error), &error);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
