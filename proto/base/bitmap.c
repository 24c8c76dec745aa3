#include "proto/base/bitmap.h"

#include "proto/base/bytes.h"
#include "proto/base/memory.h"

#include <stdlib.h>
#include <string.h>

struct bitmap bitmap_make(int width, int height)
{
    return (struct bitmap){width, height, memory_zeroed((size_t)width * (size_t)height, 4)};
}

void bitmap_free(struct bitmap *bitmap)
{
    free(bitmap->pixels);
    *bitmap = (struct bitmap){0};
}

static int nearest_index(int index, int count)
{
    if (index >= count)
        return count - 1;
    return index < 0 ? 0 : index;
}

struct color bitmap_get(const struct bitmap *bitmap, int x, int y)
{
    const uint8_t *pixel =
        bitmap_pixel(bitmap, nearest_index(x, bitmap->width), nearest_index(y, bitmap->height));
    return color_unpack(load_u32(pixel));
}

void bitmap_set(struct bitmap *bitmap, int x, int y, struct color color)
{
    store_u32(bitmap_pixel(bitmap, x, y), color_pack(color));
}

void bitmap_sample(const struct bitmap *bitmap, vec2 at, uint8_t pixel[4])
{
    /* In 256ths of a pixel, and from one pixel before the first so that they are never negative. */
    uint32_t across = (uint32_t)(256 * greater(at.x + 0.5f, 0));
    uint32_t down = (uint32_t)(256 * greater(at.y + 0.5f, 0));
    uint32_t sums[4] = {0};
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t x = (across >> 8) + i % 2 - 1;
        uint32_t y = (down >> 8) + i / 2 - 1;
        if (x >= (uint32_t)bitmap->width || y >= (uint32_t)bitmap->height)
            continue;
        const uint8_t *source = bitmap_pixel(bitmap, (int)x, (int)y);
        uint32_t weight = (i % 2 ? across % 256 : 256 - across % 256) *
                              (i / 2 ? down % 256 : 256 - down % 256) * source[3] >>
                          4;
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += weight * source[channel];
        sums[3] += weight;
    }
    for (int channel = 0; channel < 3 && sums[3] > 0; channel++)
        pixel[channel] = (uint8_t)((sums[channel] + sums[3] / 2) / sums[3]);
    pixel[3] = (uint8_t)((sums[3] + 2048) >> 12);
}

void bitmap_bleed(struct bitmap *bitmap)
{
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            uint8_t *pixel = bitmap_pixel(bitmap, x, y);
            for (int i = 0; i < 9 && pixel[3] == 0; i++) {
                const uint8_t *neighbour = bitmap_pixel(bitmap, nearest_index(x + i % 3 - 1, bitmap->width),
                                                        nearest_index(y + i / 3 - 1, bitmap->height));
                if (neighbour[3] > 0)
                    memcpy(pixel, neighbour, 3);
            }
        }
    }
}

bool bitmap_is_opaque(const struct bitmap *bitmap)
{
    for (size_t at = 3; at < bitmap_size(bitmap); at += 4)
        if (bitmap->pixels[at] < 255)
            return false;
    return true;
}

/* Weighted by alpha, or the colour of invisible pixels would darken every edge. */
static struct color average_of_four(const struct bitmap *bitmap, int x, int y)
{
    struct color sum = {0};
    float total_weight = 0;
    for (int i = 0; i < 4; i++) {
        struct color c = bitmap_get(bitmap, x + i % 2, y + i / 2);
        float weight = c.a + 1e-4f;
        sum =
            (struct color){sum.r + c.r * weight, sum.g + c.g * weight, sum.b + c.b * weight, sum.a + c.a / 4};
        total_weight += weight;
    }
    return color_shade(sum, 1 / total_weight);
}

struct bitmap bitmap_halved(const struct bitmap *bitmap)
{
    struct bitmap half = bitmap_make((bitmap->width + 1) / 2, (bitmap->height + 1) / 2);
    for (int y = 0; y < half.height; y++)
        for (int x = 0; x < half.width; x++)
            bitmap_set(&half, x, y, average_of_four(bitmap, 2 * x, 2 * y));
    return half;
}

struct bitmap bitmap_resized(const struct bitmap *bitmap, int width, int height)
{
    struct bitmap resized = bitmap_make(width, height);
    if (width == bitmap->width && height == bitmap->height) {
        memcpy(resized.pixels, bitmap->pixels, bitmap_size(bitmap));
        return resized;
    }
    for (int y = 0; y < height; y++) {
        float v = greater(((float)y + 0.5f) * (float)bitmap->height / (float)height - 0.5f, 0);
        int row = (int)v;
        for (int x = 0; x < width; x++) {
            float u = greater(((float)x + 0.5f) * (float)bitmap->width / (float)width - 0.5f, 0);
            int column = (int)u;
            struct color upper = color_mix(bitmap_get(bitmap, column, row),
                                           bitmap_get(bitmap, column + 1, row), u - (float)column);
            struct color lower = color_mix(bitmap_get(bitmap, column, row + 1),
                                           bitmap_get(bitmap, column + 1, row + 1), u - (float)column);
            bitmap_set(&resized, x, y, color_mix(upper, lower, v - (float)row));
        }
    }
    return resized;
}

void bitmap_reduce(struct bitmap *bitmap, int max_side)
{
    if (bitmap->width <= max_side && bitmap->height <= max_side)
        return;
    struct bitmap half = bitmap_halved(bitmap);
    bitmap_free(bitmap);
    bitmap_reduce(&half, max_side);
    *bitmap = half;
}

void bitmap_orient(struct bitmap *bitmap, int orientation)
{
    if (orientation < 2 || orientation > 8)
        return;
    bool transposed = orientation >= 5;
    bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    struct bitmap upright =
        transposed ? bitmap_make(bitmap->height, bitmap->width) : bitmap_make(bitmap->width, bitmap->height);
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            int across = from_right ? bitmap->width - 1 - x : x;
            int down = from_bottom ? bitmap->height - 1 - y : y;
            uint8_t *to =
                transposed ? bitmap_pixel(&upright, down, across) : bitmap_pixel(&upright, across, down);
            memcpy(to, bitmap_pixel(bitmap, x, y), 4);
        }
    }
    bitmap_free(bitmap);
    *bitmap = upright;
}
