/* One whole picture for one screen: the scene, the aids, the shading, and the way into the window. */
#pragma once

#include "proto/os/options.h"
#include "render/media/films.h"
#include "render/player/overlay.h"
#include "render/player/testcard.h"

struct instant {
    float lag;        /* how much of a tick before the frame, 0..1 */
    float brightness; /* multiplies the frame's own */
};

/* Set `screen_name`, or leave it NULL for the whole stage, and whether the textures and films work ahead.
 * Zero the rest. */
struct composer {
    const char *screen_name;
    struct mounting mounting; /* of the last picture */
    struct rect region;
    struct textures textures;
    struct films films;
    uint64_t image_ids[SHEET_MAX_BATCHES], mask_id; /* that the top sheet and the screen last had */
    uint32_t owner;                                 /* of that sheet */
    struct testcard testcard;
    struct overlay overlay;
};

/* Sets *screen to the one named, or to NULL if none is. Fails if the frame lacks it. */
bool composer_find_screen(const struct composer *composer, const struct frame *frame,
                          const struct screen **screen, struct error *error);
/* The size that shows its region pixel for pixel. */
struct size composer_natural_size(const struct composer *composer, const struct frame *frame);

/* It is black until there is a frame that has its screen. `readings` is NULL unless the overlay is on. */
void composer_paint(struct composer *composer, struct backend *backend, struct size window,
                    const struct decoder *decoder, struct instant instant, const struct readings *readings);
/* The point of the stage, in shares of it, under a pixel of the window. False if there is none. */
bool composer_locate(const struct composer *composer, const struct frame *frame, vec2 in_window, vec2 *share);
void composer_free(struct composer *composer);
