#include "tests/support/studio.h"

#include "render/player/shaders.h"

#include <sanitizer/lsan_interface.h>

static struct studio the_studio;

/* Mesa keeps memory until the process ends. */
int __lsan_is_turned_off(void) /* NOLINT(bugprone-reserved-identifier) */
{
    return 1;
}

static void close_studio(struct studio *studio)
{
    if (!studio->encoder)
        return;
    bitmap_free(&studio->picture);
    composer_free(&studio->composer);
    window_close(&studio->window);
    playback_free(&studio->playback);
    encoder_destroy(studio->encoder);
}

struct studio *studio_open(struct rig *rig, enum backend_choice backend)
{
    struct studio *studio = &the_studio;
    close_studio(studio);
    *studio = (struct studio){rig, encoder_create(), {.abilities = ABLE_ALL & ~ABLE_ASSETS}};
    struct error error;
    if (!window_open_headless(&studio->window, &(struct window_config){.backend = backend}, &error)) {
        printf("skipped: %s\n", error.text);
        exit(77);
    }
    return studio;
}

static void receive(void *playback, struct chunk *chunk)
{
    struct error error;
    assert_true(playback_receive(playback, chunk->bytes.data, chunk->bytes.size, 0, &error));
}

void studio_tick(struct studio *studio, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        rig_tick(studio->rig, 1);
        struct frame frame = engine_frame(studio->rig->engine);
        encoder_advance(studio->encoder, &frame);
        encoder_send(studio->encoder, &studio->peer, (struct sink){receive, &studio->playback});
        struct error error;
        if (!playback_next(&studio->playback, &error))
            fail_msg("%s", error.text);
    }
}

const struct bitmap *studio_draw(struct studio *studio, const char *screen, float lag)
{
    const struct decoder *decoder = &studio->playback.decoder;
    struct backend *backend = studio->window.backend;
    studio->composer.screen_name = screen;
    shaders_review(backend, &decoder->stock, &studio->remarks);
    composer_paint(&studio->composer, backend, composer_natural_size(&studio->composer, &decoder->frame),
                   decoder, (struct instant){lag, 1}, NULL);
    bitmap_free(&studio->picture);
    studio->picture = backend->capture(backend, 1);
    return &studio->picture;
}

struct bitmap studio_keep(struct studio *studio)
{
    struct bitmap picture = studio->picture;
    studio->picture = (struct bitmap){0};
    return picture;
}

double mean_difference(const struct bitmap *part, const struct bitmap *whole, int left)
{
    double sum = 0;
    for (int y = 0; y < part->height; y++)
        for (int x = 0; x < part->width; x++)
            for (int channel = 0; channel < 3; channel++)
                sum += abs(bitmap_pixel(part, x, y)[channel] - bitmap_pixel(whole, left + x, y)[channel]);
    return sum / (3.0 * part->width * part->height);
}

void check_pixel(const uint8_t *pixel, const double rgb[3], const char *file, int line)
{
    for (int channel = 0; channel < 3; channel++)
        check_near(pixel[channel], rgb[channel], 1.5, file, line);
}
