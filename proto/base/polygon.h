/* A closed outline, which need not be convex. It borrows its points. */
#pragma once

#include "proto/base/geometry.h"

#include <stddef.h>
#include <stdint.h>

struct polygon {
    const vec2 *points;
    size_t count;
};

/* By the even-odd rule. */
bool polygon_contains(struct polygon polygon, vec2 point);
/* To its nearest edge. */
float polygon_distance(struct polygon polygon, vec2 point);

bool polygon_is_convex(struct polygon polygon);
/* Of one with at most 256 corners: gives their numbers in threes, and returns how many triangles that is. */
size_t polygon_triangulate(struct polygon polygon, uint8_t triangles[][3]);
