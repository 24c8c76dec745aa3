#include "render/cpu/shade.h"

#include "proto/base/random.h"

#include <stdlib.h>

/* Most of a veil is clear, and need not be drawn. */
enum { TILE_PX = 64 };

float blend_gain(float share, float gamma)
{
    float x = clamp(share, 0, 1);
    float light = x < 0.5f ? 2 * x * x : 1 - 2 * (1 - x) * (1 - x);
    return powf(light, 1 / gamma);
}

static float *gains_along(int count, float zoom, float near_px, float far_px, float gamma)
{
    float *gains = memory_zeroed((size_t)count, sizeof *gains);
    for (int i = 0; i < count; i++) {
        float from_near = ((float)i + 0.5f) / zoom;
        float from_far = ((float)(count - i) - 0.5f) / zoom;
        gains[i] = (from_near < near_px ? blend_gain(from_near / near_px, gamma) : 1) *
                   (from_far < far_px ? blend_gain(from_far / far_px, gamma) : 1);
    }
    return gains;
}

static void darken(struct bitmap *veil, int x, int y, float gain)
{
    uint8_t *alpha = bitmap_pixel(veil, x, y) + 3;
    if (gain < 1)
        *alpha = (uint8_t)color_byte(1 - (1 - (float)*alpha / 255) * gain);
}

/* Row by row between the outline's crossings, so that its cost does not multiply with its corners. */
static void add_cover(struct bitmap *veil, const struct stroke *stroke, struct polygon cover)
{
    float *winding = memory_zeroed((size_t)veil->width + 2, sizeof *winding);
    for (int y = 0; y < veil->height; y++) {
        float row = (float)y + 0.5f;
        bool is_crossed = false;
        for (size_t i = 0; i < cover.count; i++) {
            vec2 a = stroke_place(stroke, cover.points[i]);
            vec2 b = stroke_place(stroke, cover.points[(i + 1) % cover.count]);
            if ((a.y > row) == (b.y > row))
                continue;
            float x = clamp(lerp(a.x, b.x, (row - a.y) / (b.y - a.y)), 0, (float)veil->width);
            winding[(int)x] += copysignf(1 - (x - floorf(x)), b.y - a.y);
            winding[(int)x + 1] += copysignf(x - floorf(x), b.y - a.y);
            is_crossed = true;
        }
        float inside = 0;
        for (int x = 0; x < veil->width + 2 && is_crossed; x++) {
            inside += winding[x];
            winding[x] = 0;
            if (x < veil->width)
                darken(veil, x, y, 1 - lesser(fabsf(inside), 1));
        }
    }
    free(winding);
}

/* It has the veil's size, unless that is huge or still being made. */
static void lay_mask(struct bitmap *veil, const struct bitmap *mask)
{
    int64_t step = ((int64_t)mask->width << 16) / veil->width;
    for (int y = 0; y < veil->height; y++) {
        int row = (2 * y + 1) * mask->height / (2 * veil->height);
        for (int x = 0; x < veil->width; x++) {
            const uint8_t *pixel = bitmap_pixel(mask, (int)((x * step + step / 2) >> 16), row);
            bitmap_pixel(veil, x, y)[3] =
                (uint8_t)(255 - (pixel[3] * (pixel[0] + pixel[1] + pixel[2]) + 382) / 765);
        }
    }
}

static int tiles_across(int px)
{
    return (px + TILE_PX - 1) / TILE_PX;
}

static void weave(struct shade *shade, const struct stroke *stroke, const struct screen *screen,
                  const struct texture *mask)
{
    struct bitmap *veil = &shade->veil.bitmap;
    *veil = bitmap_make(stroke->canvas->width, stroke->canvas->height);
    if (mask)
        lay_mask(veil, &mask->bitmap);
    for (size_t i = 0; i < screen->cover_count; i++)
        add_cover(veil, stroke, screen->covers[i]);

    float *across = gains_along(veil->width, stroke->lens.zoom, screen->blend_px.left, screen->blend_px.right,
                                screen->gamma);
    float *down = gains_along(veil->height, stroke->lens.zoom, screen->blend_px.top, screen->blend_px.bottom,
                              screen->gamma);
    shade->is_tile_veiled =
        memory_zeroed((size_t)tiles_across(veil->width) * (size_t)tiles_across(veil->height), sizeof(bool));
    for (int y = 0; y < veil->height; y++) {
        for (int x = 0; x < veil->width; x++) {
            darken(veil, x, y, across[x] * down[y]);
            shade->is_tile_veiled[y / TILE_PX * tiles_across(veil->width) + x / TILE_PX] |=
                bitmap_pixel(veil, x, y)[3] > 0;
        }
    }
    free(across);
    free(down);
}

static uint64_t identity_of(const struct stroke *stroke, const struct screen *screen,
                            const struct texture *mask)
{
    const float facts[] = {(float)stroke->canvas->width, (float)stroke->canvas->height, stroke->lens.zoom,
                           stroke->lens.origin.x,        stroke->lens.origin.y,         screen->gamma};
    uint64_t id = hash_bytes(hash_bytes(mask ? mask->id : 0, facts, sizeof facts), &screen->blend_px,
                             sizeof screen->blend_px);
    for (size_t i = 0; i < screen->cover_count; i++)
        id = hash_bytes(id, screen->covers[i].points, screen->covers[i].count * sizeof(vec2));
    return id;
}

void shade_paint(struct shade *shade, const struct stroke *stroke, const struct screen *screen,
                 const struct texture *mask)
{
    if (shade->veil.id != identity_of(stroke, screen, mask)) {
        shade_free(shade);
        shade->veil.id = identity_of(stroke, screen, mask);
        weave(shade, stroke, screen, mask);
    }
    const struct bitmap *veil = &shade->veil.bitmap;
    vec2 size = {(float)veil->width, (float)veil->height};
    struct quad_queue queue;
    quad_queue_start(&queue, stroke->canvas, (struct paint){MASK_SQUARE, BLEND_NORMAL, &shade->veil});
    const bool *is_veiled = shade->is_tile_veiled;
    for (int y = 0; y < veil->height; y += TILE_PX) {
        for (int x = 0; x < veil->width; x += TILE_PX) {
            struct rect tile = {(float)x, (float)y, lesser(TILE_PX, size.x - (float)x),
                                lesser(TILE_PX, size.y - (float)y)};
            struct quad quad =
                quad_upright(rect_centre(tile), (vec2){tile.width / 2, tile.height / 2}, COLOR_WHITE);
            quad.uv =
                (struct rect){tile.x / size.x, tile.y / size.y, tile.width / size.x, tile.height / size.y};
            if (*is_veiled++)
                quad_queue_add(&queue, quad);
        }
    }
    quad_queue_flush(&queue);
}

void shade_free(struct shade *shade)
{
    bitmap_free(&shade->veil.bitmap);
    free(shade->is_tile_veiled);
    *shade = (struct shade){0};
}
