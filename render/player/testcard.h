/* The aids for setting up: a numbered test card, and the target that somebody stands on to calibrate a
 * tracker. */
#pragma once

#include "render/player/font.h"

/* A zeroed one is ready. */
struct testcard {
    struct font font;
    int font_px;
};

/* Draws whichever aids are on. `screen` is one of the frame's, or NULL for the whole stage. */
void testcard_paint(struct testcard *card, struct doodle *doodle, const struct frame *frame,
                    const struct screen *screen);
void testcard_free(struct testcard *card);
