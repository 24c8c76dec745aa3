/* What a screen keeps dark: its edge blends, its mask and its covers, as one black veil to lay over the
 * picture. */
#pragma once

#include "render/lens.h"
#include "render/media/textures.h"

/* Most of a veil is clear, and need not be drawn. */
enum { VEIL_TILE_PX = 64 };

/* A zeroed one is ready. */
struct veil {
    struct texture texture;
    bool *is_tile_veiled; /* row by row */
};

/* It is woven anew only when the screen or the picture's size has changed. The mask is optional. */
void veil_follow(struct veil *veil, const struct lens *lens, const struct screen *screen,
                 struct texture_chain *mask_image);
void veil_free(struct veil *veil);

/* After Paul Bourke: the factor for a pixel's value, `share` of the way from a projector's edge across its
 * overlap. Light adds and pixel values do not, hence the gamma. */
float blend_gain(float share, float gamma);
