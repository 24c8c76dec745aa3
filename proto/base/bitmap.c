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
