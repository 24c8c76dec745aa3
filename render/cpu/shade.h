/* What a screen keeps dark: its edge blends, its mask and its covers, laid over the picture as one black
 * veil. */
#pragma once

#include "render/cpu/stroke.h"

/* A zeroed one is ready. It keeps the veil for as long as the screen and the picture's size stay the same. */
struct shade {
    struct texture veil;
    bool *is_tile_veiled;
};

void shade_paint(struct shade *shade, const struct stroke *stroke, const struct screen *screen,
                 const struct texture *mask);
void shade_free(struct shade *shade);

/* After Paul Bourke: the factor for a pixel's value, `share` of the way from a projector's edge across its
 * overlap. Light adds and pixel values do not, hence the gamma. */
float blend_gain(float share, float gamma);
