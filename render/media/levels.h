/* An image as pixels, and again at every half size so that small sprites do not sparkle. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/stream/frame.h"

enum { MAX_LEVELS = 14 };

struct texture {
    uint64_t id; /* the same id always has the same pixels */
    struct bitmap bitmap;
};

struct levels {
    struct texture items[MAX_LEVELS]; /* the largest first */
    size_t count;                     /* 0 if the image cannot be decoded */
    int dropped_width;                /* of the smallest that was not kept, or 0 */
};

/* Whether a level this wide is needlessly large for an image that is drawn so wide. */
static inline bool level_is_excess(int level_width, float drawn_width_px)
{
    return (float)level_width >= 1.9f * greater(drawn_width_px, 2);
}

/* Upright, and without the levels that are excess at the greatest width. It may take seconds, on any thread.
 */
struct levels levels_make(const struct image *image, float greatest_width_px);
void levels_free(struct levels *levels);
