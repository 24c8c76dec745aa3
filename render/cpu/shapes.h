/* What a canvas draws, in the canvas's pixels. */
#pragma once

#include "proto/base/homography.h"
#include "render/media/textures.h"

/* A parallelogram: its centre, and the way from there to the middles of two edges. */
struct quad {
    vec2 centre, right, down;
    struct rect uv; /* the part of the texture that it shows, 0..1 */
    struct color color;
};

struct vertex {
    vec2 at;
    struct color color;
};

enum mask { MASK_DISC, MASK_GLOW, MASK_SQUARE };

struct paint {
    enum mask mask;
    enum blend blend;
    const struct texture *texture; /* optional, with MASK_SQUARE */
};

/* How much of a glow shows, given 1 - r² where r runs from 0 at its centre to 1 at its rim: a bright core in
 * a wide skirt. A macro, so that it serves both floats and lanes. */
#define GLOW_PROFILE(rest) ((rest) * (rest) * (rest) * (0.4f + 0.6f * (rest) * (rest) * (rest) * (rest)))
