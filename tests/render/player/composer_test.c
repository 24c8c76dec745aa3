#include "proto/base/random.h"
#include "render/cpu/cpu.h"
#include "render/media/veil.h"
#include "render/player/composer.h"
#include "render/player/timing.h"
#include "tests/support/check.h"

static struct decoder decoder;
static struct held_sheet white = {.sheet.background = {1, 1, 1, 1}};

static struct screen plain(struct rect region)
{
    return (struct screen){"one", region, .corners = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, .gamma = 2.2f};
}

/* A white 800x400 stage, with the target at a point if one is given. */
static struct bitmap picture_of(const struct screen *screen, const vec2 *target)
{
    decoder = (struct decoder){.frames = 1, .shown = {&white}};
    decoder.frame = (struct frame){.stage_px = {800, 400},
                                   .brightness = 1,
                                   .opacity = {1},
                                   .sheet_count = 1,
                                   .screens = screen,
                                   .screen_count = 1};
    struct buffer mask = {0};
    if (screen->mask) {
        image_write(screen->mask, &mask);
        stock_take_image(&decoder.stock, &(struct reader){mask.data, mask.size});
    }
    buffer_free(&mask);
    if (target)
        decoder.frame.aids = (struct aids){.shows_target = true, .target_px = *target};
    struct composer composer = {"one"};
    struct backend *backend = cpu_backend_create(NULL);
    composer_paint(&composer, backend, composer_natural_size(&composer, &decoder.frame), &decoder,
                   (struct instant){.brightness = 1}, NULL);
    struct bitmap picture = backend->capture(backend, 1);
    backend->destroy(backend);
    composer_free(&composer);
    stock_free(&decoder.stock);
    return picture;
}

static double light_at(const struct bitmap *picture, int x, int y)
{
    return pow(bitmap_pixel(picture, x, y)[1] / 255.0, 2.2);
}

/* The middle of what is amber. */
static vec2 find_target(struct screen screen, vec2 target)
{
    struct bitmap picture = picture_of(&screen, &target);
    vec2 sum = {0, 0};
    float weight = 0;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            float amber = greater(bitmap_get(&picture, x, y).r - bitmap_get(&picture, x, y).b - 0.02f, 0);
            sum = vec2_add_scaled(sum, (vec2){(float)x + 0.5f, (float)y + 0.5f}, amber);
            weight += amber;
        }
    }
    bitmap_free(&picture);
    return vec2_scale(sum, 1 / weight);
}

static void the_blend_has_the_published_values(void **state)
{
    static const int expected[] = {0, 99, 186, 240, 255};
    for (int i = 0; i < 5; i++)
        assert_near(255 * blend_gain(i / 4.0f, 2.2f), expected[i], 0.5);
}

static void two_blended_screens_sum_to_even_light(void **state)
{
    struct screen left = plain((struct rect){0, 0, 528, 400});
    struct screen right = plain((struct rect){272, 0, 528, 400});
    left.blend_px.right = right.blend_px.left = 256;
    struct bitmap pictures[] = {picture_of(&left, NULL), picture_of(&right, NULL)};
    for (int y = 0; y < 400; y++)
        for (int x = 0; x < 800; x++)
            assert_near((x < 528 ? light_at(&pictures[0], x, y) : 0) +
                            (x >= 272 ? light_at(&pictures[1], x - 272, y) : 0),
                        1, 0.02);
    assert_near(light_at(&pictures[1], 128, 9), 0.5, 0.02);
    bitmap_free(&pictures[0]);
    bitmap_free(&pictures[1]);
}

static void a_pinned_marker_lands_where_perspective_puts_it(void **state)
{
    struct screen screen = plain((struct rect){0, 0, 800, 400});
    screen.corners[0].x = 0.25f;
    screen.corners[1].x = 0.75f;
    /* For this 2:1 keystone, (u, v) goes to ((u + (1 - v) / 2) / (2 - v), v / (2 - v)). */
    for (int i = 0; i < 9; i++) {
        double u = 0.2 + 0.3 * (i % 3);
        double v = 0.2 + 0.3 * floor(i / 3.0);
        assert_at(find_target(screen, (vec2){800 * u, 400 * v}), 800 * (u + (1 - v) / 2) / (2 - v),
                  400 * v / (2 - v), 0.5);
    }
}

static void a_region_is_turned_and_mirrored(void **state)
{
    struct screen screen = plain((struct rect){200, 0, 600, 400});
    assert_at(find_target(screen, (vec2){300, 50}), 100, 50, 0.1);
    screen.quarter_turns = 1;
    assert_at(find_target(screen, (vec2){300, 50}), 350, 100, 0.1);
    screen.is_mirrored = true;
    assert_at(find_target(screen, (vec2){300, 50}), 350, 500, 0.1);
}

static void masks_and_covers_are_dark(void **state)
{
    struct screen screen = plain((struct rect){400, 0, 400, 400});
    screen.mask =
        &(struct image){1, IMAGE_RGBA, 1, 2, 1, (const uint8_t[]){255, 255, 255, 255, 0, 0, 0, 255}, 8};
    screen.covers[screen.cover_count++] =
        (struct polygon){(const vec2[]){{300, 0}, {500, 0}, {500, 50}, {300, 50}}, 4};
    struct bitmap picture = picture_of(&screen, NULL);
    assert_near(light_at(&picture, 99, 49), 0, 0);
    assert_near(light_at(&picture, 100, 49), 1, 0);
    assert_near(light_at(&picture, 99, 50), 1, 0);
    assert_near(light_at(&picture, 200, 350), 0, 0);
    bitmap_free(&picture);
}

static void two_renderers_with_wrong_clocks_show_the_same_moment_for_twelve_hours(void **state)
{
    struct timing timings[2] = {0};
    struct random random = {1};
    for (int64_t tick = 0; tick < 12 * 3600L * 60; tick++) {
        double shown[2];
        for (int i = 0; i < 2; i++) {
            double pace = i ? 1.0001 : 0.9999;
            int64_t epoch_us = i ? 77777777 : 5;
            timing_note_arrival(&timings[i], tick,
                                epoch_us +
                                    (int64_t)(pace * (double)(tick_to_us(tick) + 200 +
                                                              random_below(&random, i ? 12000 : 500))));
            shown[i] =
                timing_tick_at(&timings[i], epoch_us + (int64_t)(pace * (double)(tick_to_us(tick) + 13000)));
        }
        assert_near(shown[0], shown[1], 1);
        assert_near(shown[0], tick - 1, 1);
    }
}

RUN_TESTS(TEST(the_blend_has_the_published_values), TEST(two_blended_screens_sum_to_even_light),
          TEST(a_pinned_marker_lands_where_perspective_puts_it), TEST(a_region_is_turned_and_mirrored),
          TEST(masks_and_covers_are_dark),
          TEST(two_renderers_with_wrong_clocks_show_the_same_moment_for_twelve_hours))
