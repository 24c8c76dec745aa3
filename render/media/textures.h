/* The stream's images as pixels, each also at every half size so that small sprites do not sparkle. */
#pragma once

#include "proto/stream/decoder.h"
#include "render/cpu/shapes.h"

/* A zeroed cache is empty. */
struct textures {
    struct texture_chain *first;
};

/* The size that best suits the whole image being drawn `width_px` wide. NULL if the image cannot be decoded.
 */
const struct texture *textures_get(struct textures *textures, const struct image *image, float width_px);

/* The image at exactly this size, unless that is huge. Valid until the next textures_prune(). */
const struct texture *textures_get_exact(struct textures *textures, const struct image *image, vec2 size_px);

/* Call once for each picture. Forgets the images that the decoder no longer has; with NULL, all of them. */
void textures_prune(struct textures *textures, const struct decoder *decoder);

/* Upright. It has no pixels if the image cannot be decoded. */
struct bitmap image_decode(const struct image *image);
