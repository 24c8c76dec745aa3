#include "render/cpu/cpu.h"
#include "render/player/composer.h"
#include "render/player/playback.h"
#include "tests/support/broadcast.h"
#include "tests/support/check.h"

/* A stage with one white point on it. */
static void start(struct broadcast *broadcast, vec2 stage_px, struct style style)
{
    broadcast_start(broadcast);
    broadcast->frame.stage_px = stage_px;
    style.ramp = (struct palette){{COLOR_WHITE}, 1};
    broadcast->batches[0] = (struct batch){style, {1, broadcast->x, broadcast->y}};
}

/* The picture after the points have moved from one place to another in a tick. */
static struct bitmap finish(struct broadcast *broadcast, vec2 from, vec2 to, int window_px)
{
    struct playback playback = {0};
    struct peer peer = {0};
    struct error error;
    for (int tick = 1; tick <= 2; tick++) {
        for (size_t i = 0; i < BROADCAST_POINTS; i++) {
            broadcast->x[i] = tick == 1 ? from.x : to.x;
            broadcast->y[i] = tick == 1 ? from.y : to.y;
        }
        struct buffer bytes = {0};
        broadcast->frame.tick = tick;
        encoder_advance(broadcast->encoder, &broadcast->frame);
        broadcast_send(broadcast, &peer, &bytes);
        assert_true(playback_receive(&playback, bytes.data, bytes.size, 0, &error));
        if (!playback_next(&playback, &error))
            fail_msg("%s", error.text);
        buffer_free(&bytes);
    }
    struct composer composer = {0};
    struct backend *backend = cpu_backend_create(NULL);
    composer_paint(&composer, backend, (struct size){window_px, window_px}, &playback.decoder,
                   (struct instant){.brightness = 1}, NULL);
    struct bitmap picture = backend->capture(backend, 1);
    backend->destroy(backend);
    composer_free(&composer);
    playback_free(&playback);
    encoder_destroy(broadcast->encoder);
    return picture;
}

/* In white pixels. Frees the picture. */
static float light_of(struct bitmap picture)
{
    float sum = 0;
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            sum += bitmap_get(&picture, x, y).r;
    bitmap_free(&picture);
    return sum;
}

static void the_far_end_of_a_thin_stage_is_shown(void **state)
{
    struct broadcast broadcast;
    start(&broadcast, (vec2){4000, 16}, (struct style){.brush = BRUSH_SQUARE, .size_px = {100, 100}});
    struct bitmap picture = finish(&broadcast, (vec2){3950, 8}, (vec2){3950, 8}, 400);
    assert_near(bitmap_get(&picture, 389, 0).r, 0, 0);
    assert_near(bitmap_get(&picture, 390, 0).r, 1, 0);
    assert_near(bitmap_get(&picture, 399, 0).r, 1, 0);
    bitmap_free(&picture);
}

/* The profile's integral over a unit disc is π (0.4 / 4 + 0.6 / 8). */
static void a_streak_keeps_its_light_in_a_small_window(void **state)
{
    for (int window_px = 400; window_px >= 100; window_px /= 2) {
        struct broadcast broadcast;
        start(&broadcast, (vec2){400, 400},
              (struct style){.brush = BRUSH_GLOW, .size_px = {4, 4}, .streak_s = 0.5f});
        float zoom = (float)window_px / 400;
        float light = light_of(finish(&broadcast, (vec2){297, 296}, (vec2){300, 300}, window_px));
        assert_near(light / (zoom * zoom) / (M_PI * 0.175 * 2 * (2 + 75)), 1, 0.1);
    }
}

static void only_the_opaque_pieces_of_a_picture_flare(void **state)
{
    static const float homes[BROADCAST_POINTS] = {0};
    for (int is_opaque = 0; is_opaque <= 1; is_opaque++) {
        const uint8_t black[] = {0, 0, 0, is_opaque ? 255 : 0};
        const struct image image = {100, IMAGE_RGBA, 1, 1, 1, black, sizeof black};
        struct broadcast broadcast;
        start(&broadcast, (vec2){100, 100},
              (struct style){.brush = BRUSH_PIECE,
                             .size_px = {10, 10},
                             .picture = {0, 0, 100, 100},
                             .stir_distance_px = 10,
                             .turn = 0.3f,
                             .glint = 1});
        struct batch *batch = broadcast.batches;
        batch->points.count = BROADCAST_POINTS;
        batch->home_x = batch->home_y = homes;
        batch->image = &image;
        assert_int_equal(light_of(finish(&broadcast, (vec2){50, 50}, (vec2){50, 50}, 100)) > 0, is_opaque);
    }
}

static void a_sprite_has_its_own_angle_size_colour_and_frame(void **state)
{
    static const uint8_t pixels[] = {0, 0, 255, 255, 0, 0, 255, 255, 255, 255, 0, 255, 255, 255, 0, 255};
    struct broadcast broadcast;
    start(&broadcast, (vec2){100, 100},
          (struct style){.brush = BRUSH_IMAGE, .size_px = {20, 4}, .frames_across = 2});
    struct batch *batch = broadcast.batches;
    batch->image = &(struct image){100, IMAGE_RGBA, 4, 1, 1, pixels, sizeof pixels};
    batch->points.angle = (const float[]){0.125f};
    batch->points.size = (const float[]){3};
    batch->points.green = (const float[]){0.4f};
    batch->points.frame = (const float[]){1};
    struct bitmap picture = finish(&broadcast, (vec2){50, 50}, (vec2){50, 50}, 100);
    /* Thirty pixels each way from the centre, along the diagonal that falls to the right. */
    assert_memory_equal(bitmap_pixel(&picture, 68, 68), ((uint8_t[]){255, 102, 0}), 3);
    assert_near(bitmap_get(&picture, 73, 73).r, 0, 0);
    assert_near(bitmap_get(&picture, 68, 32).r, 0, 0);
    bitmap_free(&picture);
}

static void a_field_runs_evenly_between_its_values(void **state)
{
    struct broadcast broadcast;
    start(&broadcast, (vec2){100, 100},
          (struct style){SHAPE_FIELD, .run = 3, .picture = {0, 0, 100, 50}, .relief.gain = 1});
    broadcast.batches->style.ramp = (struct palette){{COLOR_BLACK, COLOR_WHITE}, 2};
    broadcast.batches->points = (struct points){6, .value = (const float[]){0, 1, 0.5f, 0, 1, 0.5f}};
    struct bitmap picture = finish(&broadcast, (vec2){0, 0}, (vec2){0, 0}, 100);
    assert_near(bitmap_get(&picture, 10, 20).r, 10.5 / 50, 0.01);
    assert_near(bitmap_get(&picture, 75, 40).r, 1 - 0.5 * 25.5 / 50, 0.01);
    assert_near(bitmap_get(&picture, 50, 51).r, 0, 0);
    bitmap_free(&picture);
}

RUN_TESTS(TEST(a_sprite_has_its_own_angle_size_colour_and_frame),
          TEST(a_field_runs_evenly_between_its_values), TEST(the_far_end_of_a_thin_stage_is_shown),
          TEST(a_streak_keeps_its_light_in_a_small_window), TEST(only_the_opaque_pieces_of_a_picture_flare))
