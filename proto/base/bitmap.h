/* Pixels in memory: rows of R, G, B, A bytes from the top left, with straight alpha. A bitmap owns them. */
#pragma once

#include "proto/base/color.h"

#include <stddef.h>

struct bitmap {
    int width, height;
    uint8_t *pixels;
};

/* Transparent black. */
struct bitmap bitmap_make(int width, int height);
void bitmap_free(struct bitmap *bitmap);

static inline size_t bitmap_size(const struct bitmap *bitmap)
{
    return 4 * (size_t)bitmap->width * (size_t)bitmap->height;
}

static inline uint8_t *bitmap_pixel(const struct bitmap *bitmap, int x, int y)
{
    return bitmap->pixels + 4 * ((size_t)y * (size_t)bitmap->width + (size_t)x);
}

/* A place outside the bitmap gives the nearest pixel inside. */
struct color bitmap_get(const struct bitmap *bitmap, int x, int y);
void bitmap_set(struct bitmap *bitmap, int x, int y, struct color color);

/* Filtered, at a place in pixels from its corner. It is clear outside. */
void bitmap_sample(const struct bitmap *bitmap, vec2 at, uint8_t pixel[4]);
/* Filtering mixes in the colour of invisible pixels, usually black. This gives them a visible neighbour's. */
void bitmap_bleed(struct bitmap *bitmap);
bool bitmap_is_opaque(const struct bitmap *bitmap);

/* A new bitmap of half the size, rounded up. */
struct bitmap bitmap_halved(const struct bitmap *bitmap);
/* Halves it until no side is longer. */
void bitmap_reduce(struct bitmap *bitmap, int max_side);

/* A new bitmap of another size, filtered well enough if that is at least half of the old. */
struct bitmap bitmap_resized(const struct bitmap *bitmap, int width, int height);

/* Turns a photograph the right way up, given its Exif orientation (1 to 8). */
void bitmap_orient(struct bitmap *bitmap, int orientation);
