/* A perspective mapping of the plane, as a camera or a projector makes. */
#pragma once

#include "proto/base/error.h"

#include <stddef.h>

struct point2 {
    double x, y;
};

struct homography {
    double m[3][3];
};

struct correspondence {
    struct point2 from, to;
};

/* False at or beyond the horizon, where a point has no image. */
bool homography_apply(const struct homography *h, struct point2 from, struct point2 *to);

struct homography homography_inverse(const struct homography *h);

/* The least-squares fit to four or more pairs. Refuses pairs that fix no mapping, or that fold the plane. */
bool homography_fit(struct homography *h, const struct correspondence *pairs, size_t count,
                    struct error *error);
