/* The pictures that layers paint for themselves. Equal recipes give one picture, which lasts for as long as
 * any set holds it, on whichever thread. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/stream/frame.h"

/* All that a picture depends on. What its painter does not use stays zero. */
struct recipe {
    struct bitmap (*paint)(const struct recipe *recipe);
    vec2 size_px;
    struct palette palette;
    uint64_t seed;
    const void *subject; /* for the painter, and only while it paints. The seed must be a hash of it */
};

/* A zeroed set is empty. */
struct pictures {
    struct picture **items;
    size_t count, capacity;
};

/* Paints it unless `at_hand` has it. Both sets then hold it. */
const struct image *pictures_get(struct pictures *pictures, struct pictures *at_hand,
                                 const struct recipe *recipe);
/* Holds all of another set as well. */
void pictures_share(struct pictures *pictures, const struct pictures *from);
void pictures_free(struct pictures *pictures);
