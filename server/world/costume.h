/* The artist's sprites on a layer of many objects: which file each wears, which frame of it, and which way it
 * faces. All that follows from where the objects are, so there is nothing to save. */
#pragma once

#include "server/world/art/sprite_sheet.h"
#include "server/world/layer.h"

enum facing { FACING_UPRIGHT, FACING_HEADING, FACING_TUMBLE };

struct costume_settings {
    const struct asset *sprite;
    struct pictures_named files;
    enum facing facing;
    float spread, frames_per_s;
    int frames;
};

/* For settings that have a field `struct costume_settings costume`. */
#define COSTUME_PARAMS(owner, ...)                                                                          \
    PARAM_IMAGE(owner, costume.sprite, "sprite",                                                            \
                "A picture to draw each with, facing right, and tinted if a palette is given. `leaf*.png` " \
                "deals out several.",                                                                       \
                OR_SEVERAL, __VA_ARGS__),                                                                   \
        PARAM_INTEGER(owner, costume.frames, "frames", "1", 1, MAX_SPRITE_FRAMES, "",                       \
                      "How many frames of an animation lie side by side in the sprite.", REBUILDS),         \
        PARAM_NUMBER(owner, costume.spread, "spread", PARAM_AUTO, 0, 0.95, "",                              \
                     "The share by which sizes differ either way. auto is none for a sprite.", REBUILDS)
#define FACING_PARAMS(owner, default_facing)                                                \
    PARAM_CHOICE(owner, costume.facing, "facing", default_facing, "upright|heading|tumble", \
                 "Which way a sprite turns."),                                              \
        PARAM_NUMBER(owner, costume.frames_per_s, "fps", "12", 0, 60, "1/s", "The pace of its frames.")

struct costume {
    const struct image *sheet; /* of several files */
    float *angle, *frame;
    uint64_t seed;
};

/* For the layer's `finish`. */
bool costume_finish(struct costume_settings *settings, struct show_layer *layer, struct show *show,
                    struct error *error);
/* What a size is multiplied by, for a `luck` from 0 to 1. */
float costume_scale(const struct costume_settings *settings, float luck);

/* For `create`. */
struct costume costume_make(const struct costume_settings *settings, struct layer *layer);
/* For `dress`: has the batch wear it, if there is a sprite. */
void costume_dress(const struct costume *costume, const struct costume_settings *settings,
                   struct batch *batch);
/* For `step`. Objects head the way that they move, or with `heads_from_home` the way that they were pushed.
 */
void costume_step(const struct costume *costume, const struct costume_settings *settings,
                  const struct objects *objects, bool heads_from_home, double time_s);
