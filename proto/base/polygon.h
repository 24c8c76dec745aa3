/* A closed outline, which need not be convex. It borrows its points. */
#pragma once

#include "proto/base/geometry.h"

#include <stddef.h>

struct polygon {
    const vec2 *points;
    size_t count;
};

/* By the even-odd rule. */
bool polygon_contains(struct polygon polygon, vec2 point);
/* To its nearest edge. */
float polygon_distance(struct polygon polygon, vec2 point);
