/* A layer is one behaviour: a file in layers/ and a row in layers/table.c. docs/adding-a-layer.md shows how.
 *
 * Its `create` runs on a worker thread, and takes all the memory that it will ever need from its arena. Its
 * `step` must not allocate, and must give the same bits on every platform: no clock, no libm but sqrtf() and
 * rounding, and only the layer's own random numbers. Only scripts and changing words take memory later. */
#pragma once

#include "proto/base/archive.h"
#include "proto/base/random.h"
#include "server/show/show.h"
#include "server/world/caption.h"
#include "server/world/fluids.h"
#include "server/world/kernels.h"
#include "server/world/pictures.h"
#include "server/world/script/watch.h"

enum { LAYER_MAX_BATCHES = SHEET_MAX_BATCHES / MAX_SCENE_LAYERS, MAX_HITS_PER_TICK = 64 };

struct layer {
    const struct show_layer *settings;
    struct rect stage;
    struct arena arena;
    struct random random;
    struct pictures pictures;
    struct pictures *pictures_at_hand; /* during `create` */

    /* Set by `create`. */
    void *state;
    struct points objects; /* what stands for its state in a dump */
    const uint32_t *index; /* optional: each object's number in a dump */
    /* Optional: a hash of what it has made from the show that its state depends on, and that is not saved. A
     * snapshot of a layer that was made otherwise, by another release, is passed over. */
    uint64_t make;
    struct caption *captions; /* optional */
    size_t caption_count;
    void (*destroy)(struct layer *layer); /* optional: frees what is not in its arena */
    struct buffer beginning;              /* its archive as it was made, if it may be reset */

    /* Set by `dress`. */
    float range_px;        /* of the proximity grid that its step is given; 0 for none */
    struct batch *batches; /* with room for LAYER_MAX_BATCHES, times its weight */
    size_t batch_count;
    struct cue loop; /* optional: its sound */

    bool wants_dress; /* a `step` sets this to list other batches */
};

/* Something that a visitor has struck, splashed or pushed. */
struct hit {
    const char *layer;
    vec2 at_px;
    float strength; /* 0..1 */
};

struct hits {
    struct hit items[MAX_HITS_PER_TICK];
    size_t count;
};

struct step {
    const struct visitors *visitors;
    const struct grid *grid;
    const struct kernels *kernels;
    const struct fluid_kernels *fluids;
    struct hits *hits;
    int64_t tick; /* counts only while the scene is on stage */
};

/* The end of a tick, for a layer that hears its events and acts on the show. */
struct reaction {
    const struct show *show;
    const struct visitors *visitors;
    struct event_list events;
    struct grid *grid; /* working space */
    struct watch watch;
    bool is_open, is_lit;
    const char *scene;
    void (*act)(void *context, const struct action *action, struct cause cause, const char *who);
    void *context;
};

struct layer_type {
    struct schema schema;                /* first, so that settings lead back to their type */
    void (*create)(struct layer *layer); /* optional, as `step` is */
    /* Lists its batches. It is quick, and runs again when the show changes. Only it and `step` may
     * point into the show, which is then replaced. */
    void (*dress)(struct layer *layer);
    void (*step)(struct layer *layer, const struct step *step);
    /* Saves or restores all that a step changes. Raise the version with any change to what it stores. */
    void (*archive)(struct layer *layer, struct archive *archive);
    uint32_t archive_version;
    /* Adds enough of that to a hash for any difference to show within moments. */
    uint64_t (*hash)(const struct layer *layer, uint64_t hash);
    /* Each optional. The first runs after all the steps and the rules, and is followed by `dress`. The second
     * adds visitors of its own for the next steps, in slots below the one given, which it lowers. */
    void (*react)(struct layer *layer, const struct reaction *reaction);
    void (*add_visitors)(const struct layer *layer, struct visitors *visitors, int *lowest_slot);
};

/* Every kind of layer, for show_read(). Ends with NULL. */
extern const struct schema *const LAYER_SCHEMAS[];

/* The rows that every layer has. Its settings begin with a field `struct show_layer layer`. */
#define LAYER_NAME_PARAM(owner) \
    PARAM_WORD(owner, layer.name, "name", NULL, "Its name. Without one: its kind, numbered from the second.")
#define LAYER_PLACE_PARAMS(owner)                         \
    LAYER_NAME_PARAM(owner),                              \
        PARAM_REGION(owner, layer.region, "region", NULL, \
                     "The part of the stage that it fills. Without one: all of it.", REBUILDS)
#define LAYER_OPACITY_PARAM(owner) \
    PARAM_NUMBER(owner, layer.opacity, "opacity", "1", 0, 1, "", "How strongly it shows.")
#define LAYER_BLEND_PARAMS(owner, default_blend)                           \
    PARAM_CHOICE(owner, layer.blend, "blend", default_blend, "normal|add", \
                 "How it is laid over what is behind."),                   \
        LAYER_OPACITY_PARAM(owner)
/* The same, for one that takes its colours from a palette. */
#define LAYER_PARAMS(owner, default_palette, default_blend, palette_help)                        \
    LAYER_PLACE_PARAMS(owner),                                                                   \
        PARAM_PALETTE(owner, layer.palette, "palette", default_palette, palette_help, REBUILDS), \
        LAYER_BLEND_PARAMS(owner, default_blend)

static inline const struct layer_type *layer_type_of(const struct layer *layer)
{
    return (const struct layer_type *)layer->settings->element.schema;
}

static inline const void *layer_settings(const struct layer *layer)
{
    return layer->settings;
}

static inline double step_time_s(const struct step *step)
{
    return (double)step->tick / TICKS_PER_SECOND;
}

/* A zeroed array that lasts as long as the layer. */
#define layer_array(layer, count, item) arena_array(&(layer)->arena, count, sizeof(item))

/* Its random numbers, and all that its type stores. */
void layer_archive(struct layer *layer, struct archive *archive);

/* The usual `hash`: of where its objects are. */
uint64_t layer_hash_objects(const struct layer *layer, uint64_t hash);

/* The `archive`, `archive_version` and `hash` of a layer that remembers nothing. */
#define LAYER_WITHOUT_STATE .archive = layer_archive_nothing, .archive_version = 1, .hash = layer_hash_objects
void layer_archive_nothing(struct layer *layer, struct archive *archive);

/* Adds a batch, in front of the others. The layer's blend and opacity are applied to it afterwards. */
void layer_draw(struct layer *layer, struct batch batch);

/* Makes `objects`, which are at home, the layer's own, and returns a batch with their positions and homes. */
struct batch layer_adopt_objects(struct layer *layer, const struct objects *objects);

/* For `create`: a generated picture, as an image for a batch. It is shared with any layer that has the same.
 */
const struct image *layer_picture(struct layer *layer, struct recipe recipe);

enum { BODY_SLACK_PX = 70 };
/* After a kernel's step. */
void layer_clear_bodies(const struct step *step, struct objects *objects, struct yielding yielding);

void layer_report_hit(const struct layer *layer, const struct step *step, vec2 at_px, float strength);

/* Has a batch of sprites use an image, if there is one, as wide as its brush was. */
void batch_use_sprite(struct batch *batch, const struct asset *sprite);
#define SPRITE_PARAM(owner)              \
    PARAM_IMAGE(owner, sprite, "sprite", \
                "An image to draw each with, tinted by a palette or a colour if one is given.", OR_FILM)
