/* Fields, a pixel at a time. */
#include "render/cpu/stroke.h"
#include "render/media/terrain.h"

#include <stdlib.h>

enum { RAMP_STEPS = 2048 };

/* A ground, or the blue, green and red of a pixel as they lie in its word. */
typedef float four __attribute__((vector_size(4 * sizeof(float)), may_alias));
typedef int32_t four_ints __attribute__((vector_size(4 * sizeof(int32_t))));

struct shading {
    four light[RAMP_STEPS]; /* what the ramp adds, from 0 to 255; and last, the share of what is behind that
                               it keeps */
    struct raster behind;   /* a copy, if it is bent */
    float zoom;
};

static four channels_of(uint32_t pixel)
{
    return __builtin_convertvector(
        (four_ints){(int32_t)pixel & 255, (int32_t)pixel >> 8 & 255, (int32_t)pixel >> 16 & 255}, four);
}

static uint32_t pixel_of(four channels)
{
    four_ints whole = __builtin_convertvector(channels, four_ints);
    whole = (whole | (whole > 255)) & 255;
    return (uint32_t)(whole[0] | whole[1] << 8 | whole[2] << 16);
}

/* Red and blue at once, and then green. The share is of 256. */
static uint32_t mix_pixels(uint32_t one, uint32_t other, uint32_t share)
{
    return (((one & 0xff00ff) * (256 - share) + (other & 0xff00ff) * share + 0x800080) >> 8 & 0xff00ff) |
           (((one & 0xff00) * (256 - share) + (other & 0xff00) * share + 0x8000) >> 8 & 0xff00);
}

static uint32_t pixel_near(const struct raster *raster, float x, float y)
{
    uint32_t across = (uint32_t)(256 * clamp(x, 0, (float)raster->width - 1));
    uint32_t down = (uint32_t)(256 * clamp(y, 0, (float)raster->height - 1));
    const uint32_t *upper = raster->pixels + (ptrdiff_t)(down >> 8) * raster->stride + (across >> 8);
    const uint32_t *lower = down & 255 ? upper + raster->stride : upper;
    return mix_pixels(mix_pixels(upper[0], upper[1], across & 255),
                      mix_pixels(lower[0], lower[1], across & 255), down & 255);
}

static void paint_row(const struct shading *shading, const struct raster *raster, int y, struct rect area,
                      const four *grounds, int count)
{
    uint32_t *pixels = raster->pixels + (ptrdiff_t)y * raster->stride;
    float per_px = (float)(count - 1) / area.width;
    int end = (int)clamp(roundf(area.x + area.width), 0, (float)raster->width);
    for (int x = (int)clamp(roundf(area.x), 0, (float)end); x < end; x++) {
        float place = clamp(((float)x + 0.5f - area.x) * per_px, 0, (float)count - 1.001f);
        int cell = (int)place;
        four ground = grounds[cell] + (place - (float)cell) * (grounds[cell + 1] - grounds[cell]);
        four light = shading->light[(int)(ground[0] * (RAMP_STEPS - 1) + 0.5f)];
        uint32_t under = shading->behind.pixels
                             ? pixel_near(&shading->behind, (float)x + ground[2] * shading->zoom,
                                          (float)y + ground[3] * shading->zoom)
                             : pixels[x];
        pixels[x] = pixel_of(channels_of(under) * light[3] + light * ground[1] +
                             raster->dither[(x + 23 * y) % RASTER_DITHER_PERIOD]);
    }
}

void paint_field(const struct stroke *stroke)
{
    const struct style *style = &stroke->batch->style;
    const struct raster *raster = stroke->canvas.raster;
    struct shading shading = {.zoom = stroke->lens.zoom};
    for (int i = 0; i < RAMP_STEPS; i++) {
        struct color c = palette_at(&style->ramp, (float)i / (RAMP_STEPS - 1));
        shading.light[i] =
            (four){c.b, c.g, c.r} * (255 * c.a) + (four){0, 0, 0, style->blend == BLEND_ADD ? 1 : 1 - c.a};
    }
    if (style->relief.bend_px != 0) {
        size_t bytes = (size_t)raster->stride * (size_t)raster->height * sizeof *raster->pixels;
        shading.behind = *raster;
        shading.behind.pixels = memcpy(memory_resize(NULL, bytes, 1), raster->pixels, bytes);
    }
    struct terrain terrain = terrain_make(style, stroke->motion, stroke->lag);
    const four *grounds = (const four *)(const void *)terrain.grounds;
    struct rect area = lens_place_rect(&stroke->lens, style->picture);
    four row[2 * MAX_FIELD_SIDE];
    int end = (int)clamp(roundf(area.y + area.height), 0, (float)raster->height);
    for (int y = (int)clamp(roundf(area.y), 0, (float)end); y < end; y++) {
        float place = clamp(((float)y + 0.5f - area.y) / area.height * (float)(terrain.height - 1), 0,
                            (float)terrain.height - 1.001f);
        const four *upper = grounds + (ptrdiff_t)place * terrain.width;
        for (int x = 0; x < terrain.width; x++)
            row[x] = upper[x] + (place - floorf(place)) * (upper[x + terrain.width] - upper[x]);
        paint_row(&shading, raster, y, area, row, terrain.width);
    }
    free(terrain.grounds);
    free(shading.behind.pixels);
}
