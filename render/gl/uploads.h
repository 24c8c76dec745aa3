/* Images and columns on the GPU. Each stays there for as long as pictures go on asking for it. */
#pragma once

#include "render/backend.h"
#include "render/gl/device.h"

enum { COLUMN_ROW = 2048 /* ES 3.0 promises no wider texture */, STIR_BLOCK = 1024 };

/* The layers of a batch's texture. A moving column has its steps in the layer after its values. */
enum { LAYER_HOME = COLUMN_KINDS, LAYER_SCALE, LAYER_COLOR, LAYER_CHANCE, LAYER_KINDS };

/* One batch's numbers, just as the decoder has them, in an array of textures. */
struct columns {
    GLuint texture;
    GLint layers[LAYER_KINDS]; /* the first for each kind, or -1 */
    float largest_scale;
    bool *is_block_stirred; /* for a batch that turns: whether any of STIR_BLOCK points may be */

    uint64_t revision;
};

/* A zeroed one is empty. */
struct uploads {
    struct upload *first;
    uint64_t picture;
};

enum image_use {
    IMAGE_AS_IT_IS,
    IMAGE_SCALED,  /* with mipmaps */
    IMAGE_FOR_ISF, /* bottom row first */
    IMAGE_FOR_TOY, /* the same, with mipmaps and repeating */
};

/* `chain` is optional. It has the texture as one of its levels, and others in case that is too large. */
GLuint uploads_image(struct uploads *uploads, const struct device *device, const struct texture *texture,
                     const struct texture_chain *chain, enum image_use use);
/* Binds its texture to unit 0. */
const struct columns *uploads_columns(struct uploads *uploads, const struct drawing *drawing);

/* Call after each picture. */
void uploads_sweep(struct uploads *uploads);
void uploads_free(struct uploads *uploads);
