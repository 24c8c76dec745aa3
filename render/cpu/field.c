/* Fields, a pixel at a time. */
#include "render/cpu/stroke.h"
#include "render/media/terrain.h"

#include <stdlib.h>

enum { RAMP_STEPS = 2048, SPAN_PX = 8 * SIMD_MAX_LANES };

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

static void paint_span(const struct shading *shading, struct canvas canvas, int left, int y, int count,
                       const four *grounds)
{
    uint32_t *pixels = canvas.raster->pixels + (ptrdiff_t)y * canvas.raster->stride + left;
    uint32_t bent[SPAN_PX];
    const uint32_t *under = shading->behind.pixels ? bent : pixels;
    if (shading->behind.pixels) {
        float across[SPAN_PX] = {0};
        float down[SPAN_PX] = {0};
        for (int i = 0; i < count; i++) {
            across[i] = (float)(left + i) + grounds[i][2] * shading->zoom;
            down[i] = (float)y + grounds[i][3] * shading->zoom;
        }
        canvas.rasteriser->pick(&shading->behind, across, down, count, bent);
    }
    for (int i = 0; i < count; i++) {
        four light = shading->light[(int)(grounds[i][0] * (RAMP_STEPS - 1) + 0.5f)];
        pixels[i] = pixel_of(channels_of(under[i]) * light[3] + light * grounds[i][1] +
                             canvas.raster->dither[(unsigned)(left + i + 23 * y) % RASTER_DITHER_PERIOD]);
    }
}

static void paint_row(const struct shading *shading, struct canvas canvas, int y, struct rect area,
                      const four *row, int count)
{
    float per_px = (float)(count - 1) / area.width;
    int end = (int)clamp(roundf(area.x + area.width), 0, (float)canvas.raster->width);
    for (int left = (int)clamp(roundf(area.x), 0, (float)end); left < end; left += SPAN_PX) {
        four grounds[SPAN_PX];
        int span = SDL_min(SPAN_PX, end - left);
        for (int i = 0; i < span; i++) {
            float place = clamp(((float)(left + i) + 0.5f - area.x) * per_px, 0, (float)count - 1.001f);
            int cell = (int)place;
            grounds[i] = row[cell] + (place - (float)cell) * (row[cell + 1] - row[cell]);
        }
        paint_span(shading, canvas, left, y, span, grounds);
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
        paint_row(&shading, stroke->canvas, y, area, row, terrain.width);
    }
    free(terrain.grounds);
    free(shading.behind.pixels);
}
