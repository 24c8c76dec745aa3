/* What a renderer is told to draw: shapes, never behaviours. docs/stream.md defines each field's look.
 *
 * A frame stacks up to two sheets (two while scenes cross-fade). A sheet is a background and batches of
 * points. A batch's `points`, `style` and `image`, and a sheet's background, may change in any frame; all
 * else is sent once for each lineage. These structs own nothing. */
#pragma once

#include "proto/base/color.h"
#include "proto/base/polygon.h"
#include "proto/limits.h"
#include "proto/stream/event.h"

#include <stddef.h>

enum {
    FRAME_MAX_SHEETS = 2,
    SHEET_MAX_BATCHES = 512,
    SHEET_MAX_IMAGES = SHEET_MAX_BATCHES,
    STYLE_MAX_INPUTS = 128,
    /* No more than a scene can have. A layer may draw its objects with trails, and so with more points. */
    BATCH_MAX_POINTS = MAX_SCENE_OBJECTS,
    LAYER_MAX_EXTRA_POINTS = 120000,
    SHEET_MAX_POINTS = MAX_SCENE_OBJECTS + MAX_SCENE_LAYERS * LAYER_MAX_EXTRA_POINTS,
};

/* The types of asset. */
enum image_encoding {
    IMAGE_RGBA,
    IMAGE_FILE, /* PNG or JPEG */
    IMAGE_SHADER,
    IMAGE_FILM, /* a video's file, or with no width a sound's. Only a renderer looks into it */
    IMAGE_OTHER /* a file that is never sent, such as a font */
};

struct image {
    uint64_t id; /* a hash of the content, never 0 */
    enum image_encoding encoding;
    int width, height; /* as stored */
    int orientation;   /* Exif's 1 to 8 */
    const uint8_t *data;
    size_t size;
    int file; /* a film has this descriptor in place of its data */
};

/* From a hash of its bytes. It is never 0, which stands for none. */
static inline uint64_t image_id_of(uint64_t hash)
{
    return hash | 1;
}

static inline bool image_is_sound(const struct image *image)
{
    return image->encoding == IMAGE_FILM && image->width == 0;
}

/* Its width and height when it is upright. */
static inline vec2 image_proportions(const struct image *image)
{
    vec2 stored = {(float)image->width, (float)image->height};
    return image->orientation >= 5 ? (vec2){stored.y, stored.x} : stored;
}

enum shape {
    SHAPE_SPRITES, /* a brush stamped at each point */
    SHAPE_PANELS,  /* three points to a brush: its centre, and the middles of its right and bottom edges */
    SHAPE_STRIPS,  /* `run` points to a line */
    SHAPE_FILLS,   /* `run` points to an outline: half along one side, half along the other, the same way */
    SHAPE_FIELD,   /* a grid of values over `picture`, `run` to a row, seen in `relief` */

    /* The batch's asset is a shader, which fills `picture`. Its points are the visitors, and its images are
     * those of the `run` batches before it. */
    SHAPE_GENERATOR,
    SHAPE_FILTER,     /* it takes the place of what the batches before it have drawn */
    SHAPE_TRANSITION, /* it lays its sheet over the one below, in place of a fade */
    SHAPE_COUNT
};

static inline bool shape_is_shader(enum shape shape)
{
    return shape >= SHAPE_GENERATOR && shape <= SHAPE_TRANSITION;
}

enum brush {
    BRUSH_DISC,
    BRUSH_GLOW,
    BRUSH_SQUARE,
    BRUSH_IMAGE,
    BRUSH_PIECE, /* the part of the image that lies under the point's home */
    BRUSH_COUNT
};

enum blend { BLEND_NORMAL, BLEND_ADD, BLEND_COUNT };

/* How an image that has turned out to have other proportions lies in its place. */
enum fit { FIT_STRETCH, FIT_COVER, FIT_CONTAIN };

static inline struct rect fit_picture(enum fit fit, struct rect place, vec2 proportions)
{
    if (fit == FIT_COVER)
        return rect_cover(place, proportions);
    return fit == FIT_CONTAIN ? rect_fit(place, proportions) : place;
}

/* How a field's values and slopes become a picture. The slope is for one cell, and the light comes from the
 * top left. */
struct relief {
    float base, gain, sheen; /* the place on the ramp is base + gain × value + about sheen × light */
    float shading;           /* its colour is multiplied by 1 + shading × light */
    float bend_px;           /* what lies behind is seen from this far along the slope, up to MAX_BEND_PX */
};

enum { MAX_BEND_PX = 48, MAX_FIELD_SIDE = 1024 };

struct style {
    enum shape shape;
    enum brush brush;
    enum blend blend;
    uint32_t run;
    vec2 size_px;        /* of a sprite; x is a strip's width */
    struct rect picture; /* where a field, or the image of BRUSH_PIECE, lies on the stage */
    float jump_px;       /* a longer step is a jump, not motion; 0: there are none */

    /* A point's stir runs from 0 to 1. It is full at this speed, or this far from home. 0 leaves either out.
     */
    float stir_speed_px_s, stir_distance_px;
    struct palette ramp;                 /* colour by stir */
    float swell;                         /* share by which a fully stirred sprite grows */
    float turn;                          /* most turns that a fully stirred sprite makes */
    float glint;                         /* how brightly a turning sprite catches the light */
    float streak_s;                      /* a sprite is drawn out over this much of its path */
    uint32_t frames_across, frames_down; /* the image of BRUSH_IMAGE is cut into these; 0 is 1 */

    enum fit fit;
    struct relief relief; /* of a field */

    /* Of a shader. */
    uint32_t owner;                 /* tells what it remembers from what another use of it does */
    float inputs[STYLE_MAX_INPUTS]; /* the numbers of its uniforms, one after another */
};

struct points {
    uint32_t count;
    const float *x, *y; /* a field has none */

    /* Each optional. */
    const float *level;              /* opacity, 0..1 */
    const float *angle;              /* of a sprite, in turns clockwise */
    const float *size;               /* multiplies the scale */
    const float *red, *green, *blue; /* multiply the colour */
    const float *frame;              /* of the image, counted along its rows from 0 */
    const float *value;              /* of a field */
};

struct batch {
    struct style style;
    struct points points;
    const struct image *image; /* for BRUSH_IMAGE and BRUSH_PIECE; or its shader */

    /* Each optional, one for each point. */
    const float *home_x, *home_y;
    const float *scale;
    const uint32_t *color; /* packed; multiplies the ramp */

    uint32_t capacity; /* the most points that it may have, if their count varies; otherwise 0 */
    bool swaps_image;  /* its image may change in any frame, too */
    bool is_loose;     /* with that: its points may change places from one frame to the next */
};

static inline uint32_t batch_capacity(const struct batch *batch)
{
    return batch->capacity ? batch->capacity : batch->points.count;
}

struct sheet {
    /* Neither is 0. The lineage lasts for as long as only the look changes. The id changes with it, and with
     * an edit of the look as well, which is how a renderer that cannot follow looks gets to see the edit. */
    uint64_t id, lineage;
    struct color background;
    float range_px, cell_px; /* of the proximity grid that reaches farthest, for the overlay */
    const struct batch *batches;
    size_t batch_count;
    bool is_restyled;    /* its look has changed under this id */
    uint32_t owner;      /* the same for all the sheets of one scene */
    uint32_t film_ticks; /* for how long its films have played; 0 if it has none */
    uint32_t swaps;      /* changes whenever the image of a batch does. It is not sent */
};

enum { MAX_SCREENS = 64, MAX_COVERS = 16, MAX_SCREEN_NAME = 128 };

/* What one projector shows. */
struct screen {
    const char *name;
    struct rect region;
    unsigned quarter_turns; /* clockwise */
    bool is_mirrored;       /* left to right, before turning */
    vec2 corners[4];        /* of the turned picture, clockwise from the top left, in shares of the output */
    struct sides blend_px;
    float gamma;
    const struct image *mask; /* optional: over the region, white where it shows */
    struct polygon covers[MAX_COVERS];
    size_t cover_count;
    const char *display; /* optional: the connector or the place that it belongs on */
};

/* What an operator has switched on for setting up. */
struct aids {
    bool shows_test_card, shows_target;
    vec2 target_px;
};

/* Half of them may be loops, which is as many as two scenes can have. */
enum { MAX_CUES = 2 * FRAME_MAX_SHEETS * MAX_SCENE_LAYERS };

/* A sound that has just begun and plays to its end, or one that plays for as long as it is listed. */
struct cue {
    uint64_t asset;
    int64_t tick;    /* when it began */
    uint32_t number; /* tells it from others of that tick */
    float gain, pan; /* the pan runs from -1 at the left to 1 */
    enum cue_kind { CUE_ONCE, CUE_LOOP, CUE_FILM /* a loop in step with its picture */ } kind;
};

struct sound {
    float volume;
    const char *device;                    /* optional */
    const struct image *const *repertoire; /* optional: every sound that may come to be played */
    size_t repertoire_count;
    float once_gain; /* multiplies those that play once */
    struct cue cues[MAX_CUES];
    size_t cue_count;
};

struct frame {
    int64_t tick;
    vec2 stage_px;
    float brightness;
    float step_us;       /* what the tick cost the server; 0 where there is no clock */
    struct points nodes; /* one for each slot; a hidden one has level 0 */
    const struct sheet *sheets[FRAME_MAX_SHEETS];
    float opacity[FRAME_MAX_SHEETS];
    size_t sheet_count;
    const struct screen *screens;
    size_t screen_count;
    struct aids aids;
    struct event_list events;
    struct sound sound;
    /* Optional: every sheet that may come to be shown, so that its assets can go ahead. */
    const struct sheet *const *repertoire;
    size_t repertoire_count;
};
