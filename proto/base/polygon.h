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

vec2 polygon_nearest(struct polygon polygon, vec2 point);
/* Whether any of that line is within it. */
bool polygon_meets_line(struct polygon polygon, vec2 from, vec2 to);
/* Positive if it runs clockwise. */
float polygon_area(struct polygon polygon);
vec2 polygon_centre(struct polygon polygon);
/* Leaves out the corners that matter least, until it has no more than `most`. Returns how many it has. */
size_t polygon_simplify(vec2 *points, size_t count, size_t most);

bool polygon_is_convex(struct polygon polygon);
/* Of one with at most 256 corners: gives their numbers in threes, and returns how many triangles that is. */
size_t polygon_triangulate(struct polygon polygon, uint8_t triangles[][3]);
