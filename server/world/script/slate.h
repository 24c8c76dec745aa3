/* What a script draws in one tick, gathered into the stream's batches.
 *
 * Later shapes lie on top, but a loop that draws two kinds in turn would need a batch for every shape. So a
 * shape joins the batch that its own call in the script has already drawn into. */
#pragma once

#include "server/world/layer.h"

enum { SLATE_BATCHES = 4 * LAYER_MAX_BATCHES, SLATE_POINTS = 65536, SLATE_SITES = 256, MAX_DRAWN_TEXT = 400 };

/* What the shapes of one batch have in common. */
struct kind {
    enum shape shape;
    enum brush brush;
    enum blend blend;
    uint32_t run;     /* of a fill */
    uint32_t picture; /* a sprite's place among the script's files, from 1 */
    uint32_t frames;  /* that lie side by side in it */
    uint64_t words;   /* a text's hash, with its font and size */
};

/* A text, as it is set: once for a size that is near enough, and in white. */
struct words {
    char text[MAX_DRAWN_TEXT + 1], font[128];
    uint64_t font_id;
    int size_px;
    enum align align;
};

struct dab {
    vec2 at;
    float size, angle, frame; /* the size in pixels, and the angle in turns */
    struct color color;
};

struct pile {
    struct kind kind;
    struct words words;
    uint32_t count, capacity;
    float *columns;
    size_t caption; /* the one that its words last had */
};

/* A zeroed one is empty. */
struct slate {
    struct pile piles[SLATE_BATCHES];
    size_t count, most; /* in this tick, and in any */
    size_t points;
    struct {
        const void *site;
        struct pile *pile;
    } sites[SLATE_SITES];
    uint64_t hash; /* of all that has been drawn in this tick */

    struct caption captions[SLATE_BATCHES];
    uint64_t caption_used[SLATE_BATCHES], dressings;
};

void slate_clear(struct slate *slate);
void slate_free(struct slate *slate);

/* Whatever comes next lies on top of all so far. */
void slate_raise(struct slate *slate);
/* Where so many more points of a kind go, or NULL if there is no room. */
struct pile *slate_pile(struct slate *slate, const struct kind *kind, const void *site, size_t points);
void slate_put(struct slate *slate, struct pile *pile, const struct dab *dab);

/* Lists its batches as the layer's. `files` are the script's. */
void slate_dress(struct slate *slate, struct layer *layer, const struct asset *const *files);
