/* Where a layer's objects start: on a lattice, at random, on the opaque pixels of an image, or one by one. */
#pragma once

#include "server/world/layer.h"

enum { MAX_LISTED_OBJECTS = 1000 };

enum place { PLACE_LATTICE, PLACE_RANDOM };

struct placement {
    enum place place;
    int count;
    const struct asset *shape;
    const char *text, *font;
    const struct asset *lettering; /* the text's picture, which takes the place of a shape */
    struct list listed;            /* of listed_object */
};

struct placed {
    vec2 at;
    float size_px;      /* 0 leaves it to the layer */
    struct color color; /* so does an alpha of 0 */
};

struct listed_object {
    struct element element;
    struct placed placed;
};

/* For a layer whose settings have a field `struct placement placement`. */
#define PLACEMENT_PARAMS(owner, default_place, default_count, max_count)                                    \
    PARAM_INTEGER(owner, placement.count, "count", default_count, 1, max_count, "",                         \
                  "How many there are, or nearly so on a lattice. Listed objects replace them.", REBUILDS), \
        PARAM_CHOICE(owner, placement.place, "place", default_place, "lattice|random",                      \
                     "How they are spread.", REBUILDS),                                                     \
        PARAM_IMAGE(owner, placement.shape, "shape",                                                        \
                    "They are placed on this picture, but not where it is clear or on plain white, and "    \
                    "take its colours.",                                                                    \
                    REBUILDS)
#define LETTERING_PARAMS(owner)                                                                              \
    PARAM_TEXT(owner, placement.text, "text", "",                                                            \
               "They spell these words, in type of up to half the region's shorter side.", PROSE, REBUILDS), \
        PARAM_TEXT(owner, placement.font, "font", "Sans Bold", "The words' font: a name or a file.",         \
                   .max = LONG_TEXT_BYTES, REBUILDS)
#define PLACEMENT_CHILDREN(owner, schema)                                \
    (const struct child[])                                               \
    {                                                                    \
        {schema, offsetof(owner, placement.listed), MAX_LISTED_OBJECTS}, \
        {                                                                \
            0                                                            \
        }                                                                \
    }

/* For an element whose struct has a field `struct placed placed`. */
#define PLACED_PARAMS(owner)                                                       \
    PARAM_PAIR(owner, placed.at, "at", PARAM_REQUIRED, 0, MAX_STAGE_SIDE_PX, "px", \
               "Its place on the stage."),                                         \
        PARAM_NUMBER(owner, placed.size_px, "size", NULL, 0.5, 8192, "px",         \
                     "Its size. Without one: the layer's."),                       \
        PARAM_COLOR(owner, placed.color, "color", NULL,                            \
                    "Its colour. Without one: from the layer's palette.")

extern const struct schema OBJECT_SCHEMA;

/* Before placement_finish(): unless the file gives a count, keeps the density that the default has on a full
 * HD stage. */
void placement_keep_density(struct placement *placement, const struct show_layer *layer,
                            const struct show *show);
/* Before that, for a layer with LETTERING_PARAMS. */
bool placement_spell(struct placement *placement, struct show_layer *layer, struct show *show,
                     struct error *error);
/* Whether a shape or a listed object gives a colour. */
bool placement_has_colors(const struct placement *placement);
/* In place of show_layer_finish(). */
bool placement_finish(const struct placement *placement, struct show_layer *layer, const struct show *show,
                      int *line, struct error *error);
/* Refuses a point of a layer's child that lies outside the layer's region. */
bool placement_check(const struct element *child, vec2 at, struct rect region, int *line,
                     struct error *error);

/* One for each of the layer's objects. The caller frees them. */
struct placed *placement_make(const struct placement *placement, struct layer *layer);
/* About how far apart neighbours are. */
float placement_spacing_px(const struct placement *placement, struct rect region);

/* Makes the layer's many objects, and returns their batch. `own_look` fills in what the placement leaves to
 * the layer; sizes become scales of `size_px`. */
struct batch placement_make_objects(const struct placement *placement, struct layer *layer,
                                    struct objects *objects, float size_px,
                                    struct placed (*own_look)(struct layer *layer, vec2 at));

/* The layer's choice of size and colour, where the placement has made none. */
static inline struct placed placed_or(struct placed placed, float size_px, struct color color)
{
    return (struct placed){placed.at, placed.size_px > 0 ? placed.size_px : size_px,
                           placed.color.a > 0 ? placed.color : color};
}
