#include "render/media/veil.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"

#include <stdlib.h>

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
static void add_cover(struct bitmap *veil, const struct lens *lens, struct polygon cover)
{
    float *winding = memory_zeroed((size_t)veil->width + 2, sizeof *winding);
    for (int y = 0; y < veil->height; y++) {
        float row = (float)y + 0.5f;
        bool is_crossed = false;
        for (size_t i = 0; i < cover.count; i++) {
            vec2 a = lens_place(lens, cover.points[i]);
            vec2 b = lens_place(lens, cover.points[(i + 1) % cover.count]);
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
    return (px + VEIL_TILE_PX - 1) / VEIL_TILE_PX;
}

static void weave(struct veil *woven, const struct lens *lens, const struct screen *screen,
                  const struct texture *mask)
{
    struct bitmap *veil = &woven->texture.bitmap;
    *veil = bitmap_make((int)lens->size.x, (int)lens->size.y);
    if (mask)
        lay_mask(veil, &mask->bitmap);
    for (size_t i = 0; i < screen->cover_count; i++)
        add_cover(veil, lens, screen->covers[i]);

    float *across =
        gains_along(veil->width, lens->zoom, screen->blend_px.left, screen->blend_px.right, screen->gamma);
    float *down =
        gains_along(veil->height, lens->zoom, screen->blend_px.top, screen->blend_px.bottom, screen->gamma);
    woven->is_tile_veiled =
        memory_zeroed((size_t)tiles_across(veil->width) * (size_t)tiles_across(veil->height), sizeof(bool));
    for (int y = 0; y < veil->height; y++) {
        for (int x = 0; x < veil->width; x++) {
            darken(veil, x, y, across[x] * down[y]);
            woven->is_tile_veiled[y / VEIL_TILE_PX * tiles_across(veil->width) + x / VEIL_TILE_PX] |=
                bitmap_pixel(veil, x, y)[3] > 0;
        }
    }
    free(across);
    free(down);
}

static uint64_t identity_of(const struct lens *lens, const struct screen *screen, const struct texture *mask)
{
    const float facts[] = {lens->size.x,   lens->size.y,   lens->zoom,
                           lens->origin.x, lens->origin.y, screen->gamma};
    uint64_t id = hash_bytes(hash_bytes(mask ? mask->id : 0, facts, sizeof facts), &screen->blend_px,
                             sizeof screen->blend_px);
    for (size_t i = 0; i < screen->cover_count; i++)
        id = hash_bytes(id, screen->covers[i].points, screen->covers[i].count * sizeof(vec2));
    return id;
}

void veil_follow(struct veil *veil, const struct lens *lens, const struct screen *screen,
                 struct texture_chain *mask_image)
{
    const struct texture *mask = mask_image ? texture_exact(mask_image, lens->size) : NULL;
    if (veil->texture.id == identity_of(lens, screen, mask))
        return;
    veil_free(veil);
    veil->texture.id = identity_of(lens, screen, mask);
    weave(veil, lens, screen, mask);
}

void veil_free(struct veil *veil)
{
    bitmap_free(&veil->texture.bitmap);
    free(veil->is_tile_veiled);
    *veil = (struct veil){0};
}
