/* Draws the decoder's frame on a canvas. A zeroed painter is ready. */
#pragma once

#include "render/cpu/canvas.h"
#include "render/media/textures.h"

struct painter {
    struct textures textures;
};

struct instant {
    struct rect region; /* of the stage */
    float lag;          /* how much of a tick before the frame, 0..1 */
    float brightness;   /* multiplies the frame's own */
};

/* The canvas must have begun a picture, which the region will fill. */
void painter_paint(struct painter *painter, struct canvas *canvas, const struct decoder *decoder,
                   struct instant instant);
void painter_free(struct painter *painter);
