/* The rig's engine, seen through the frame stream by a renderer with no window. There is one at a time, and
 * opening the next closes the last. Without OpenGL, a test that asks for it is skipped. */
#pragma once

#include "proto/stream/encoder.h"
#include "render/player/composer.h"
#include "render/player/playback.h"
#include "render/player/window.h"
#include "tests/support/rig.h"

struct studio {
    struct rig *rig;
    struct encoder *encoder;
    struct peer peer;
    struct playback playback;
    struct window window;
    struct composer composer;
    struct remarks remarks;
    struct bitmap picture; /* the latest */
};

struct studio *studio_open(struct rig *rig, enum backend_choice backend);
/* Takes ticks, and decodes each without drawing it. */
void studio_tick(struct studio *studio, int ticks);
/* Draws a screen, or for NULL the stage, at its own size. `lag` is the share of a tick before the latest. */
const struct bitmap *studio_draw(struct studio *studio, const char *screen, float lag);
/* Hands the latest picture to the caller. */
struct bitmap studio_keep(struct studio *studio);

/* The mean of red, green and blue, out of 255, over all of `part` and the same area of `whole` from `left`
 * on. */
double mean_difference(const struct bitmap *part, const struct bitmap *whole, int left);

#define assert_pixel(picture, x, y, ...) \
    check_pixel(bitmap_pixel(picture, x, y), (const double[]){__VA_ARGS__}, __FILE__, __LINE__)
void check_pixel(const uint8_t *pixel, const double rgb[3], const char *file, int line);
