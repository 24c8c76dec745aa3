#include "render/player.h"

#include "proto/limits.h"
#include "proto/os/clock.h"
#include "render/capture.h"
#include "render/paint/overlay.h"
#include "render/paint/painter.h"
#include "render/video.h"

#include <stdio.h>

enum { LOST_US = 1000000, FADE_US = 700000, SLOW_DRAW_US = 70000, HEADLESS_WAIT_US = 100000 };

struct player {
    const struct player_config *config;
    struct source *source;
    struct playback *playback;
    enum source_state state;
    struct window window;
    struct painter painter;
    struct overlay overlay;

    int64_t frames;   /* of state, over all connections */
    int64_t frame_us; /* when the latest was decoded */
    struct instant instant;
    SDL_Rect place;
    bool pointer_is_in;

    int64_t pictures, drawing_us;
    struct readings readings;
};

static bool is_done(const struct player *player)
{
    const struct player_config *config = player->config;
    return *config->must_stop || player->window.wants_to_quit || player->state != SOURCE_OPEN ||
           (config->frames > 0 && player->frames >= config->frames);
}

static void reply(struct player *player, enum stream_type type, struct buffer *body)
{
    if (player->source->reply)
        player->source->reply(player->source, type, body);
    buffer_free(body);
}

static void take_frame(struct player *player)
{
    struct error cause;
    if (!playback_next(player->playback, &cause)) {
        player->state = player->source->reject(player->source, &cause);
        return;
    }
    player->frames++;
    player->frame_us = clock_now_us();
    struct buffer body = {0};
    buffer_u64(&body, player->playback->decoder.frames);
    reply(player, STREAM_SEEN, &body);
}

static void paint(struct player *player, struct size size)
{
    const struct decoder *decoder = &player->playback->decoder;
    struct canvas *canvas = player->window.canvas;
    int64_t start_us = clock_now_us();
    player->place = decoder->frames > 0 ? painter_letterbox(decoder->frame.stage_px, size.width, size.height)
                                        : (SDL_Rect){0, 0, size.width, size.height};
    canvas->begin(canvas, player->place);
    painter_paint(&player->painter, canvas, decoder, player->instant);
    if (player->window.is_overlay_on) {
        player->readings.connection = player->source->state_text.text;
        player->readings.is_mouse_on = player->window.is_mouse_on;
        overlay_paint(&player->overlay, canvas, decoder, player->instant.lag, &player->readings);
    }
    int64_t cost_us = clock_now_us() - start_us;
    player->pictures++;
    player->drawing_us += cost_us;
    player->readings.draw_ms = lerp(player->readings.draw_ms, (float)cost_us / 1000, 0.1f);
}

static struct size picture_size(const struct player *player)
{
    vec2 stage_px = player->playback->decoder.frame.stage_px;
    if (!player->config->is_headless)
        return window_size(&player->window);
    return player->config->window.size.width ? player->config->window.size
                                             : (struct size){(int)stage_px.x, (int)stage_px.y};
}

/* The whole picture, with the bars of its letterbox. */
static struct bitmap capture(struct player *player, struct size size)
{
    paint(player, size);
    struct bitmap stage = player->window.canvas->capture(player->window.canvas);
    return capture_letterbox(stage, size.width, size.height);
}

static bool film(struct player *player, struct video *video, struct error *error)
{
    struct bitmap picture =
        capture(player, video->frames ? (struct size){video->width, video->height} : picture_size(player));
    bool ok = video_add(video, &picture, error);
    bitmap_free(&picture);
    return ok;
}

static bool play_headless(struct player *player, struct error *error)
{
    struct video video = {player->config->video_path};
    bool ok = true;
    player->instant.brightness = 1;
    while (ok && !is_done(player)) {
        if (player->playback->frames_waiting == 0) {
            player->state = player->source->pump(player->source, clock_now_us() + HEADLESS_WAIT_US);
            continue;
        }
        take_frame(player);
        if (player->playback->decoder.frames == 0 || player->state != SOURCE_OPEN)
            continue;
        if (video.path)
            ok = film(player, &video, error);
        else if (player->config->reports_timing)
            paint(player, picture_size(player));
    }
    return video_finish(&video, error) && ok;
}

static void send_pointer(struct player *player)
{
    vec2 at;
    bool is_in = player->window.is_mouse_on && window_pointer(&player->window, player->place, &at);
    struct buffer body = {0};
    if (is_in) {
        buffer_f32(&body, at.x);
        buffer_f32(&body, at.y);
    }
    if (is_in || player->pointer_is_in)
        reply(player, STREAM_POINTER, &body);
    player->pointer_is_in = is_in;
}

static void advance_to(struct player *player, int64_t now_us, int64_t elapsed_us)
{
    struct playback *playback = player->playback;
    double tick = playback->timing.has_sample ? timing_tick_at(&playback->timing, now_us) : 0;
    /* A renderer this slow gains nothing from smoothing, and would only add to its delay. */
    if (elapsed_us > SLOW_DRAW_US && playback->is_live)
        tick = HUGE_VAL;
    while (playback_is_due(playback, tick) && !is_done(player))
        take_frame(player);
    player->instant.lag = (float)fmin(fmax((double)playback->decoder.frame.tick - tick, 0), 1);

    /* A lost daemon fades to black rather than freezing, and a found one fades in. */
    bool is_lit = playback->decoder.frames > 0 && now_us - player->frame_us < LOST_US;
    float step = playback->decoder.frames > 0 ? (float)elapsed_us / FADE_US : 1;
    player->instant.brightness = approach(player->instant.brightness, is_lit ? 1 : 0, step);
}

static void play_in_window(struct player *player)
{
    int64_t due_us = clock_now_us();
    for (int64_t last_us = due_us; !is_done(player);) {
        do
            player->state = player->source->pump(player->source, due_us);
        while (clock_now_us() < due_us && !is_done(player));
        int64_t now_us = clock_now_us();
        window_take_events(&player->window);
        send_pointer(player);
        advance_to(player, now_us, now_us - last_us);
        paint(player, picture_size(player));
        player->window.canvas->present(player->window.canvas);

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
               (double)player->drawing_us / 1000 / (double)player->pictures, player->window.canvas->name);
    if (player->state == SOURCE_FAILED)
        return error_set(error, "%s", player->source->state_text.text);
    if (!config->png_path)
        return true;
    if (player->playback->decoder.frames == 0)
        return error_set(error, "no frame arrived, so there is no picture to save");
    player->instant = (struct instant){.brightness = 1};
    struct bitmap picture = capture(player, picture_size(player));
    bool ok = capture_save_png(&picture, config->png_path, error);
    bitmap_free(&picture);
    return ok;
}

bool player_run(const struct player_config *config, struct source *source, struct error *error)
{
    struct player player = {
        .config = config,
        .source = source,
        .playback = source->playback,
        .window = {.is_overlay_on = config->is_overlay_on, .is_mouse_on = config->is_mouse_on},
    };
    bool ok = true;
    if (config->is_headless) {
        player.window.canvas = canvas_create_cpu(NULL);
        ok = play_headless(&player, error);
    } else if ((ok = window_open(&player.window, &config->window, error))) {
        play_in_window(&player);
    }
    ok = ok && finish(&player, error);
    overlay_free(&player.overlay);
    painter_free(&player.painter);
    window_close(&player.window);
    return ok;
}
