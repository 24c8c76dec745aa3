#include "server/world/verlet.h"

#include "proto/base/memory.h"

#include <stdlib.h>

static const float KEPT_ALONG_WALL = 0.97f;

static inline void relax(struct verlet_point *a, struct verlet_point *b, struct verlet_stick stick)
{
    vec2 d = vec2_sub(b->position, a->position);
    float length = vec2_length(d);
    float lightness = a->lightness + b->lightness;
    if (length < 1e-6f || lightness == 0 ||
        stick.kind == (length < stick.length ? STICK_STRING : STICK_STRUT))
        return;
    vec2 error = vec2_scale(d, (length - stick.length) / (length * lightness));
    a->position = vec2_add_scaled(a->position, error, a->lightness);
    b->position = vec2_add_scaled(b->position, error, -b->lightness);
}

void verlet_relax(struct verlet_point *points, const struct verlet_stick *sticks, size_t count)
{
    for (const struct verlet_stick *stick = sticks; stick < sticks + count; stick++)
        relax(&points[stick->a], &points[stick->b], *stick);
}

void verlet_collide(struct verlet_point *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            relax(&points[i], &points[j],
                  (struct verlet_stick){.length = points[i].radius + points[j].radius, .kind = STICK_STRUT});
}

void verlet_confine(struct verlet_point *point, struct rect walls, float bounce)
{
    vec2 inside = rect_clamp(rect_inset(walls, point->radius), point->position);
    bool hits_side = inside.x != point->position.x;
    bool hits_level = inside.y != point->position.y;
    if (!hits_side && !hits_level)
        return;
    vec2 step = vec2_sub(point->position, point->previous);
    step.x *= hits_side ? -bounce : KEPT_ALONG_WALL;
    step.y *= hits_level ? -bounce : KEPT_ALONG_WALL;
    point->position = inside;
    point->previous = vec2_sub(inside, step);
}

void verlet_interleave(struct verlet_stick *sticks, size_t count, size_t point_count)
{
    /* A stick's round is the first in which both its points are free. */
    size_t *free_from = memory_zeroed(point_count, sizeof *free_from);
    size_t *rounds = memory_zeroed(count, sizeof *rounds);
    size_t *starts = memory_zeroed(count + 1, sizeof *starts);
    struct verlet_stick *given = memory_zeroed(count, sizeof *given);
    for (size_t i = 0; i < count; i++) {
        given[i] = sticks[i];
        size_t *a = &free_from[sticks[i].a];
        size_t *b = &free_from[sticks[i].b];
        rounds[i] = *a > *b ? *a : *b;
        *a = *b = rounds[i] + 1;
        starts[rounds[i] + 1]++;
    }
    for (size_t round = 1; round < count; round++)
        starts[round] += starts[round - 1];
    for (size_t i = 0; i < count; i++)
        sticks[starts[rounds[i]]++] = given[i];
    free(free_from);
    free(rounds);
    free(starts);
    free(given);
}
