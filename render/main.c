#include "proto/limits.h"
#include "proto/os/log.h"
#include "render/gl/guard.h"
#include "render/media/reel.h"
#include "render/player/player.h"
#include "render/player/shaders.h"
#include "render/sound/speaker.h"

#include <stdio.h>

static const char NAME[] = "scoot-render";

static volatile sig_atomic_t is_signalled, is_signalled_again;

static void on_signal(int number)
{
    is_signalled_again = is_signalled;
    is_signalled = true;
}

static int list_displays(void)
{
    struct desktop desktop = {0};
    struct error error;
    bool ok = desktop_open(&desktop, &error);
    struct displays displays = ok ? desktop_displays(&desktop) : (struct displays){0};
    for (size_t i = 0; i < displays.count; i++) {
        const struct display *display = &displays.items[i];
        int index = desktop_sdl_index(display);
        struct error model;
        error_set(&model, "%s", index >= 0 ? SDL_GetDisplayName(index) : "(not connected)");
        printf("%-3zu %-12s %-12s %5dx%-5d %s\n", i, display->connector[0] ? display->connector : "-",
               display->place, display->width, display->height, model.text);
    }
    desktop_close(&desktop);
    if (!ok)
        log_failure(error.text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int list_sound_devices(void)
{
    struct error error;
    bool ok = speaker_list_devices(&error);
    if (!ok)
        log_failure(error.text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int probe(const char *path, bool is_sound)
{
    struct error error;
    struct reel *reel = is_sound ? NULL : reel_open(path, &error);
    bool ok = is_sound ? track_probe(path, &error) : reel != NULL;
    if (reel)
        reel_close(reel);
    if (!ok)
        fprintf(stderr, "%s cannot be played: %s\n", path, error.text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static struct source *open_source(struct playback *playback, struct player_config *config, const char *from,
                                  const struct endpoint *server, struct error *error)
{
    if (from)
        return source_open_file(playback, from, error);
    if (!config->video_path)
        return source_connect(
            playback, server,
            ABLE_ALL & ~((config->works_ahead ? 0U : ABLE_ASSETS) | (config->may_sound ? 0U : ABLE_SOUND)));
    config->must_stop = &is_signalled_again;
    return source_spool(playback, server, config->video_path, &is_signalled, error);
}

static enum backend_choice parse_backend(const char *name)
{
    static const char *const names[] = {
        [BACKEND_AUTO] = "auto", [BACKEND_GPU] = "gpu", [BACKEND_CPU] = "cpu"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return (enum backend_choice)i;
    options_refuse(NAME, "--backend takes auto, gpu or cpu, not \"%s\"", name);
}

int main(int argc, char **argv)
{
    struct player_config config = {.must_stop = &is_signalled, .cache_mb = 20000};
    bool lists_displays = false;
    const char *from = NULL;
    const char *backend = "auto";
    const char *to_compile = NULL;
    const char *to_probe = NULL;
    const char *sound_to_probe = NULL;
    bool is_mute = false;
    bool lists_sound_devices = false;
    const struct flag flags[] = {
        {"screen", "NAME", "show this <screen> of the show, rather than the whole stage",
         .text = &config.screen_name},
        {"fullscreen", NULL, "fill the display", .on = &config.window.is_fullscreen},
        {"display", "WHICH", "open on this display, and wait for it: its number, connector or place",
         .text = &config.window.display},
        {"displays", NULL, "list the displays: number, connector, place, size and model",
         .on = &lists_displays},
        {"size", "WxH", "of the window (1280x720), or of a headless picture (the stage's)",
         .size = &config.window.size, .min = 1, .max = MAX_STAGE_SIDE_PX},
        {"overlay", NULL, "start with the overlay on", .on = &config.is_overlay_on},
        {"mouse", NULL, "start with the mouse standing in for a visitor", .on = &config.is_mouse_on},
        {"backend", "NAME",
         "gpu or cpu; auto takes a real GPU, and an emulated one only for a show's own shaders",
         .text = &backend},
        {"mute", NULL, "leave the sound to another renderer", .on = &is_mute},
        {"sound-device", "NAME", "play there, whatever the show says", .text = &config.sound_device},
        {"sound-devices", NULL, "list their names", .on = &lists_sound_devices},
        {"from", "FILE", "play what 'scoot sim --stream' wrote; - is the standard input", .text = &from},
        {"headless", NULL, "open no window", .on = &config.is_headless},
        {"frames", "N", "exit after N frames of state", .integer = &config.frames, .min = 1,
         .max = INT32_MAX},
        {"png", "FILE", "save the last frame", .text = &config.png_path},
        {"video", "FILE", "make a film of every frame, through ffmpeg; opens no window",
         .text = &config.video_path},
        {"timing", NULL, "draw every frame even when headless, and print the mean cost",
         .on = &config.reports_timing},
        {"cache", "MB", "keep so much of the films that were sent, in ~/.cache/scoot (20000)",
         .integer = &config.cache_mb, .min = 0, .max = INT32_MAX},
        {"probe", "FILE", "only check that a film can be played", .text = &to_probe},
        {"probe-sound", "FILE", "only check that a sound can be played", .text = &sound_to_probe},
        {"compile", "FILE", "only compile the shaders that 'scoot check' has put there", .text = &to_compile},
        {0},
    };
    const struct command command = {
        NAME,
        "[HOST[:PORT]]",
        "Draws the show that a scootd streams (127.0.0.1:3335), and waits for it whenever it is away.\n"
        "Keys: F fullscreen, O overlay, M mouse as a visitor, Q or Esc quit.",
        {flags}};
    const char *operand = options_parse(&command, argc, argv);
    config.window.backend = parse_backend(backend);
    if (config.window.display && !display_name_is_valid(config.window.display))
        options_refuse(NAME, "--display takes " DISPLAY_NAME_FORMS ", not \"%s\"", config.window.display);
    bool is_awaited = !config.video_path && !to_compile && !(from && config.is_headless);
    guard_start(argv, is_awaited);
    if (to_compile)
        return shaders_compile_file(to_compile);
    if (to_probe || sound_to_probe)
        return probe(to_probe ? to_probe : sound_to_probe, !to_probe);
    if (lists_sound_devices)
        return list_sound_devices();
    if (lists_displays)
        return list_displays();
    config.is_headless |= config.video_path != NULL;
    /* A picture that is saved, or played from a file, must be whole and need not be on time. */
    config.works_ahead = !config.is_headless && !config.png_path && !from;
    config.may_sound = !is_mute && !config.video_path && !(from && config.is_headless);
    struct endpoint server = {"127.0.0.1", DEFAULT_STREAM_PORT};
    if (operand && !endpoint_parse(operand, &server))
        options_refuse(NAME, "\"%s\" is not HOST or HOST:PORT", operand);
    if (operand && from)
        options_refuse(NAME, "give either a server or --from, not both");

    signal(SIGPIPE, SIG_IGN);
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    static struct playback playback;
    struct error error;
    struct source *source = open_source(&playback, &config, from, &server, &error);
    bool ok = source && player_run(&config, source, &error);
    if (source)
        source->destroy(source);
    playback_free(&playback);
    SDL_Quit();
    if (!ok)
        log_failure(error.text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
