/* One whole picture for one screen: the scene, the aids, the shading, and the way into the window. */
#pragma once

#include "proto/os/options.h"
#include "render/paint/overlay.h"
#include "render/paint/shade.h"
#include "render/paint/testcard.h"

/* Set `screen_name`, or leave it NULL for the whole stage, and zero the rest. */
struct output {
    const char *screen_name;
    struct layout layout; /* of the last picture */
    struct rect region;
    struct painter painter;
    struct testcard testcard;
    struct shade shade;
    struct overlay overlay;
};

/* Sets *screen to the one named, or to NULL if none is. Fails if the frame lacks it. */
bool output_find_screen(const struct output *output, const struct frame *frame, const struct screen **screen,
                        struct error *error);
/* The size that shows its region pixel for pixel. */
struct size output_natural_size(const struct output *output, const struct frame *frame);

/* It is black until there is a frame that has its screen. `readings` is NULL unless the overlay is on. */
void output_paint(struct output *output, struct canvas *canvas, struct size window,
                  const struct decoder *decoder, struct instant instant, const struct readings *readings);
/* The point of the stage, in shares of it, under a pixel of the window. False if there is none. */
bool output_locate(const struct output *output, const struct frame *frame, vec2 in_window, vec2 *share);
void output_free(struct output *output);
