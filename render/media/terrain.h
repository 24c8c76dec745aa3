/* A field at one instant, ready for either back end to filter: twice as fine, so that its cells do not show.
 */
#pragma once

#include "proto/stream/spot.h"

/* The caller frees the grounds. The first and the last lie on the corners of the field's picture. */
struct terrain {
    int width, height;
    struct ground *grounds;
};

struct terrain terrain_make(const struct style *style, const struct motion *motion, float lag);
