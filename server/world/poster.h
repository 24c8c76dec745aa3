/* A picture that stands still: one piece, which never leaves its home. */
#pragma once

#include "proto/stream/frame.h"

struct poster {
    float x, y, level;
};

/* The image is stretched over `picture`, and cut to `window`, which has the same centre. */
static inline struct batch poster_batch(struct poster *poster, const struct image *image, struct rect picture,
                                        vec2 window_px)
{
    poster->x = rect_centre(picture).x;
    poster->y = rect_centre(picture).y;
    return (struct batch){{.brush = BRUSH_PIECE, .size_px = window_px, .picture = picture},
                          {1, &poster->x, &poster->y, &poster->level},
                          image,
                          &poster->x,
                          &poster->y};
}
