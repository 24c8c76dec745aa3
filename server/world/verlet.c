#include "server/world/verlet.h"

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
