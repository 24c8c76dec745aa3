/* Points and sticks, after Jakobsen. A point's velocity is its last step, so moving it corrects that too. */
#pragma once

#include "proto/base/geometry.h"

#include <stddef.h>
#include <stdint.h>

struct verlet_point {
    vec2 position, previous;
    float lightness; /* 1/mass; 0 pins it */
    float radius;
};

struct verlet_stick {
    uint32_t a, b;
    float length;
    enum { STICK_RIGID, STICK_STRING /* may be shorter */, STICK_STRUT /* may be longer */ } kind;
};

/* `acceleration` is in px per tick², and `max_step` in px. */
static inline void verlet_move(struct verlet_point *point, vec2 acceleration, float kept, float max_step)
{
    vec2 step = vec2_add(vec2_scale(vec2_sub(point->position, point->previous), kept), acceleration);
    point->previous = point->position;
    point->position = vec2_add(point->position, vec2_limit(step, max_step));
}

/* One pass over the sticks, in order. */
void verlet_relax(struct verlet_point *points, const struct verlet_stick *sticks, size_t count);
/* Reorders the sticks so that neighbours in the list share no point, and the processor can work on several at
 * once. Those that share a point keep their order, so a pass gives the same bits. */
void verlet_interleave(struct verlet_stick *sticks, size_t count, size_t point_count);
/* Keeps the points from overlapping one another. */
void verlet_collide(struct verlet_point *points, size_t count);
/* `bounce` is the share of its speed into a wall that a point gets back. */
void verlet_confine(struct verlet_point *point, struct rect walls, float bounce);
