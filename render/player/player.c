#include "render/player/player.h"

#include "proto/base/text.h"
#include "proto/image/encode.h"
#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/log.h"
#include "render/player/capture.h"
#include "render/player/inside.h"
#include "render/player/peek.h"
#include "render/player/shaders.h"
#include "render/player/video.h"

#include <stdio.h>

enum {
    LOST_US = 1000000,
    FADE_US = 700000,
    SLOW_DRAW_US = 70000,
    HEADLESS_WAIT_US = 100000,
    LOOK_US = 1000000, /* for a change in the displays */
    TRIAL_FRAMES = 30, /* a headless renderer tries its shaders and films so often, for health */
    FILM_LOOK_FRAMES = 120,
    MAX_FILLED_TICKS = 15 * TICKS_PER_SECOND,
};

static bool is_done(const struct player *player)
{
    const struct player_config *config = player->config;
    return *config->must_stop || player->window.wants_to_quit || player->window.has_lost_desktop ||
           player->state != SOURCE_OPEN || (config->frames > 0 && player->frames >= config->frames);
}

/* Connecting anew tells the daemon what is lacking. */
static bool has_its_films(struct player *player, struct error *cause)
{
    bool looks = player->playback->is_live && !player->config->video_path &&
                 player->playback->decoder.frames % FILM_LOOK_FRAMES == 1;
    return !looks || !film_cache_has_lost(&player->cache) ||
           error_set(cause, "a film has gone from the cache, or was damaged there");
}

static void take_frame(struct player *player)
{
    struct error cause;
    if (!playback_next(player->playback, &cause) || !has_its_films(player, &cause)) {
        player->state = player->source->reject(player->source, &cause);
        return;
    }
    player->frames++;
    player->frame_us = clock_now_us();
    const struct decoder *decoder = &player->playback->decoder;
    if (player->mixer && player->config->is_headless)
        mixer_keep_time(player->mixer, (double)decoder->frame.tick, 1);
    if (player->mixer)
        mixer_take_frame(player->mixer, decoder, decoder->is_audible || !player->playback->is_live);
    send_reply(player, &(struct reply){STREAM_SEEN, .frames_seen = decoder->frames});
}

static void paint(struct player *player, struct size size)
{
    int64_t start_us = clock_now_us();
    struct remarks remarks = {.count = 0};
    shaders_review(player->window.backend, &player->playback->decoder.stock, &remarks);
    player->readings.connection = player->source->state_text.text;
    player->readings.is_mouse_on = player->window.is_mouse_on;
    composer_paint(&player->composer, player->window.backend, size, &player->playback->decoder,
                   player->instant, player->window.is_overlay_on ? &player->readings : NULL);
    reporting_review(player, &remarks);
    int64_t cost_us = clock_now_us() - start_us;
    player->pictures++;
    player->drawing_us += cost_us;
    player->readings.draw_ms = lerp(player->readings.draw_ms, (float)cost_us / 1000, 0.1f);
}

/* A saved stream or a headless renderer knows only the scene in hand, and so stays with an emulator once it
 * has one. */
static bool suits_the_show(struct player *player)
{
    bool needs_shaders = shaders_survey(&player->playback->decoder.stock).own ||
                         (player->window.needs_shaders && !player->config->works_ahead);
    return window_suits(&player->window, &player->config->window, needs_shaders);
}

/* It has just been painted. */
static void answer_peek(struct player *player)
{
    if (player->playback->decoder.is_peeked_at && player->source->reply)
        peek_send(player->source, player->window.backend, player->composer.mounting.place);
    player->playback->decoder.is_peeked_at = false;
}

/* The whole picture, with the bars of its letterbox. */
static struct bitmap capture(struct player *player, struct size size)
{
    paint(player, size);
    struct bitmap stage = player->window.backend->capture(player->window.backend, 1);
    return capture_letterbox(stage, size.width, size.height);
}

static bool film(struct player *player, struct video *video, struct error *error)
{
    struct bitmap picture =
        capture(player, video->frames ? (struct size){video->width, video->height} : picture_size(player));
    /* Where the network has lost frames all the same, the film still keeps time. */
    int64_t tick = player->playback->decoder.frame.tick;
    int64_t ticks =
        player->playback->is_live && player->playback->decoder.frames > 1 ? tick - player->filmed_tick : 1;
    bool ok = video_add(video, &picture, error);
    for (int64_t i = 1; i < ticks && i < MAX_FILLED_TICKS && ok; i++)
        ok = video_add(video, &picture, error);
    player->filmed_tick = tick;
    bitmap_free(&picture);
    return ok;
}

static bool reopen_headless(struct player *player, struct error *error)
{
    window_close(&player->window);
    return window_open_headless(&player->window, &player->config->window, error);
}

static bool shows_film(const struct decoder *decoder)
{
    return decoder->frame.sheet_count > 0 &&
           decoder->frame.sheets[decoder->frame.sheet_count - 1]->film_ticks > 0;
}

/* With nobody to see it, a frame is drawn only if something comes of that. */
static bool is_worth_painting(const struct player *player)
{
    const struct decoder *decoder = &player->playback->decoder;
    struct shader_needs needs = shaders_survey(&decoder->stock);
    return player->config->reports_timing || decoder->is_peeked_at ||
           (needs.has_memory && player->config->png_path && player->window.backend->run_shader) ||
           ((needs.own || needs.built_in || shows_film(decoder) || player->remarks.count > 0) &&
            player->playback->is_live && decoder->frames % TRIAL_FRAMES == 1);
}

static bool play_frame_headless(struct player *player, struct video *video, struct error *error)
{
    if (!suits_the_show(player) && !reopen_headless(player, error))
        return false;
    if (video->path && !film(player, video, error))
        return false;
    if (!video->path && is_worth_painting(player))
        paint(player, picture_size(player));
    answer_peek(player);
    return true;
}

static bool play_headless(struct player *player, struct error *error)
{
    struct video video = {player->config->video_path};
    bool ok = reopen_headless(player, error);
    player->instant.brightness = 1;
    while (ok && !is_done(player)) {
        reporting_send(player);
        if (player->playback->frames_waiting == 0) {
            player->state = player->source->pump(player->source, clock_now_us() + HEADLESS_WAIT_US);
            continue;
        }
        take_frame(player);
        if (player->playback->decoder.frames > 0 && player->state == SOURCE_OPEN)
            ok = play_frame_headless(player, &video, error);
    }
    return video_finish(&video, error) && ok;
}

static void send_pointer(struct player *player)
{
    vec2 at = {0, 0};
    bool is_in = player->window.is_mouse_on && window_pointer(&player->window, &at) &&
                 composer_locate(&player->composer, &player->playback->decoder.frame, at, &at);
    if (is_in || player->pointer_is_in)
        send_reply(player, &(struct reply){STREAM_POINTER, .pointer = {is_in, at}});
    player->pointer_is_in = is_in;
}

/* A file is read as fast as it takes to keep time, however slow the pictures are. */
static bool is_frame_due(struct player *player, double tick)
{
    struct playback *playback = player->playback;
    if (!playback->is_live && playback->frames_waiting == 0 && player->state == SOURCE_OPEN)
        player->state = player->source->pump(player->source, 0);
    return playback_is_due(playback, tick);
}

static void advance_to(struct player *player, int64_t now_us, int64_t elapsed_us)
{
    struct playback *playback = player->playback;
    double tick = playback->timing.has_sample ? timing_tick_at(&playback->timing, now_us) : 0;
    /* A renderer this slow gains nothing from smoothing, and would only add to its delay. */
    if (elapsed_us > SLOW_DRAW_US && playback->is_live)
        tick = HUGE_VAL;
    while (is_frame_due(player, tick) && !is_done(player))
        take_frame(player);
    player->instant.lag = (float)fmin(fmax((double)playback->decoder.frame.tick - tick, 0), 1);

    /* A lost daemon fades to black rather than freezing, and a found one fades in. */
    bool is_lit = playback->decoder.frames > 0 && now_us - player->frame_us < LOST_US;
    float step = playback->decoder.frames > 0 ? (float)elapsed_us / FADE_US : 1;
    player->instant.brightness = approach(player->instant.brightness, is_lit ? 1 : 0, step);
    if (player->mixer)
        mixer_keep_time(player->mixer, (double)playback->decoder.frame.tick - (double)player->instant.lag,
                        player->instant.brightness);
}

static struct posting posting_of(struct player *player)
{
    const struct frame *frame = &player->playback->decoder.frame;
    struct posting *posting = &player->posting;
    const struct screen *screen;
    struct error ignored;
    posting->shows_all = !player->config->screen_name;
    if (player->playback->decoder.frames > 0 &&
        composer_find_screen(&player->composer, frame, &screen, &ignored)) {
        text_copy(posting->display, sizeof posting->display,
                  screen && screen->display ? screen->display : "");
        posting->screen_count = frame->screen_count;
    }
    return *posting;
}

static bool keeps_display(struct player *player)
{
    int64_t now_us = clock_now_us();
    if (now_us - player->looked_us < LOOK_US)
        return true;
    player->looked_us = now_us;
    return window_check_display(&player->window, &player->config->window, posting_of(player));
}

static void play_in_window(struct player *player)
{
    int64_t due_us = player->looked_us = clock_now_us();
    for (int64_t last_us = due_us; !is_done(player) && keeps_display(player) && suits_the_show(player);) {
        do
            player->state = player->source->pump(player->source, due_us);
        while (clock_now_us() < due_us && !is_done(player));
        int64_t now_us = clock_now_us();
        window_take_events(&player->window);
        send_pointer(player);
        advance_to(player, now_us, now_us - last_us);
        paint(player, picture_size(player));
        player->window.backend->present(player->window.backend);
        answer_peek(player);
        reporting_send(player);

        float rate = (float)US_PER_SECOND / greater((float)(now_us - last_us), 1000);
        player->readings.frames_per_s = lerp(player->readings.frames_per_s, rate, 0.05f);
        last_us = now_us;
        due_us += window_frame_us(&player->window);
        if (due_us < now_us)
            due_us = now_us;
    }
}

static bool finish(struct player *player, struct error *error)
{
    const struct player_config *config = player->config;
    if (config->reports_timing && player->pictures > 0)
        printf("pictures=%lld draw_ms=%.2f backend=%s\n", (long long)player->pictures,
               (double)player->drawing_us / 1000 / (double)player->pictures,
               player->window.backend ? player->window.backend->name : "none");
    if (player->window.has_lost_desktop)
        return error_set(error, "the desktop has gone");
    if (player->state == SOURCE_FAILED)
        return error_set(error, "%s", player->source->state_text.text);
    if (player->state == SOURCE_ENDED && player->frames < config->frames)
        log_warning("the stream ended after %lld frames", (long long)player->frames);
    const struct screen *screen;
    if (player->playback->decoder.frames > 0 &&
        !composer_find_screen(&player->composer, &player->playback->decoder.frame, &screen, error))
        return false;
    if (!config->png_path)
        return true;
    if (player->playback->decoder.frames == 0 || !player->window.backend)
        return error_set(error, "no frame arrived, so there is no picture to save");
    player->instant = (struct instant){.brightness = 1};
    struct bitmap picture = capture(player, picture_size(player));
    bool ok = image_save_png(&picture, config->png_path, error);
    bitmap_free(&picture);
    return ok;
}

/* The daemon is followed meanwhile: the show may name another display, and health should say what is missing.
 */
static void wait_for_display(struct player *player)
{
    int64_t until_us = clock_now_us() + REPORT_US;
    while (player->playback->is_live && clock_now_us() < until_us && !is_done(player)) {
        player->state = player->source->pump(player->source, until_us);
        while (player->playback->frames_waiting > 0)
            take_frame(player);
    }
    reporting_send(player);
    if (!is_done(player))
        clock_sleep_until(until_us);
}

/* A missing display is waited for, and never exchanged for another. */
static bool play_on_display(struct player *player, struct error *error)
{
    struct throttle complaints = {0};
    for (const struct window_config *config = &player->config->window; !is_done(player);) {
        bool is_open = window_open(&player->window, config, posting_of(player), error);
        if (is_open)
            play_in_window(player);
        else if (!window_is_posted(config))
            return false;
        else
            log_throttled(&complaints, LOG_LEVEL_WARNING, "waiting: %s", error->text);
        if (is_done(player))
            break;
        window_close(&player->window);
        if (!is_open)
            wait_for_display(player);
    }
    return true;
}

bool player_run(const struct player_config *config, struct source *source, struct error *error)
{
    struct player player = {
        .config = config,
        .source = source,
        .playback = source->playback,
        .window = {.is_overlay_on = config->is_overlay_on, .is_mouse_on = config->is_mouse_on},
        .composer = {config->screen_name, .textures.works_ahead = config->works_ahead,
                     .films.works_ahead = config->works_ahead},
    };
    film_cache_open(&player.cache, &source->playback->decoder.stock, (uint64_t)config->cache_mb * 1000000);
    player.mixer = config->may_sound ? mixer_create(config->sound_device) : NULL;
    bool ok =
        (config->is_headless ? play_headless : play_on_display)(&player, error) && finish(&player, error);
    if (player.mixer)
        mixer_destroy(player.mixer);
    composer_free(&player.composer);
    film_cache_close(&player.cache);
    window_close(&player.window);
    return ok;
}
