/* Points and rectangles, passed by value. y points down. Everything here gives the same bits everywhere. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define TAU 6.28318530717958647692f

typedef struct {
    float x, y;
} vec2;

struct rect {
    float x, y, width, height;
};

struct sides {
    float left, top, right, bottom;
};

/* Unlike fminf() and fmaxf(), these compile to one instruction and let a loop vectorise. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp(float value, float min, float max)
{
    return lesser(greater(value, min), max);
}

static inline float lerp(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* Rises from 0 at `from` to 1 at `to`, level at both ends. */
static inline float smoothstep(float from, float to, float value)
{
    float t = clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* Moves towards `target` by at most `step`. */
static inline float approach(float value, float target, float step)
{
    return clamp(target, value - step, value + step);
}

static inline vec2 vec2_add(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b)
{
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_scale(vec2 v, float factor)
{
    return (vec2){v.x * factor, v.y * factor};
}

/* a + b × factor */
static inline vec2 vec2_add_scaled(vec2 a, vec2 b, float factor)
{
    return vec2_add(a, vec2_scale(b, factor));
}

static inline vec2 vec2_lerp(vec2 from, vec2 to, float share)
{
    return vec2_add_scaled(from, vec2_sub(to, from), share);
}

static inline float vec2_dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline vec2 vec2_perpendicular(vec2 v)
{
    return (vec2){-v.y, v.x};
}

/* As far as the unit vector `axis` is turned from the x axis. */
static inline vec2 vec2_turn(vec2 v, vec2 axis)
{
    return vec2_add_scaled(vec2_scale(axis, v.x), vec2_perpendicular(axis), v.y);
}

static inline float vec2_length(vec2 v)
{
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance(vec2 a, vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

/* A vector too short to have a direction gives zero. */
static inline vec2 vec2_unit(vec2 v)
{
    float length = vec2_length(v);
    return vec2_scale(v, length > 1e-6f ? 1 / length : 0);
}

/* Shortens `v` to `max_length`, which is positive, if it is longer. */
static inline vec2 vec2_limit(vec2 v, float max_length)
{
    return vec2_scale(v, max_length / greater(vec2_length(v), max_length));
}

/* The point that lies a share of the way across and down. */
static inline vec2 rect_at(struct rect r, float across, float down)
{
    return (vec2){r.x + across * r.width, r.y + down * r.height};
}

static inline vec2 rect_centre(struct rect r)
{
    return rect_at(r, 0.5f, 0.5f);
}

static inline bool rect_contains(struct rect r, vec2 p)
{
    return p.x >= r.x && p.x <= r.x + r.width && p.y >= r.y && p.y <= r.y + r.height;
}

static inline vec2 rect_clamp(struct rect r, vec2 p)
{
    return (vec2){clamp(p.x, r.x, r.x + r.width), clamp(p.y, r.y, r.y + r.height)};
}

/* Moves every side inwards, but never past the centre. */
static inline struct rect rect_inset(struct rect r, float margin)
{
    float across = lesser(margin, r.width / 2);
    float down = lesser(margin, r.height / 2);
    return (struct rect){r.x + across, r.y + down, r.width - 2 * across, r.height - 2 * down};
}

static inline struct rect rect_around(vec2 centre, vec2 size)
{
    return (struct rect){centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

/* The largest rectangle with the proportions of `size` that fits in `r`. */
static inline struct rect rect_fit(struct rect r, vec2 size)
{
    return rect_around(rect_centre(r), vec2_scale(size, lesser(r.width / size.x, r.height / size.y)));
}

/* The smallest rectangle with the proportions of `size` that covers `r`. */
static inline struct rect rect_cover(struct rect r, vec2 size)
{
    return rect_around(rect_centre(r), vec2_scale(size, greater(r.width / size.x, r.height / size.y)));
}

/* Brings a point that has left `walls` back to them, and turns its velocity inwards. */
static inline void rect_bounce(struct rect walls, vec2 *position, vec2 *velocity)
{
    vec2 inside = rect_clamp(walls, *position);
    if (inside.x != position->x)
        velocity->x = copysignf(velocity->x, inside.x - position->x);
    if (inside.y != position->y)
        velocity->y = copysignf(velocity->y, inside.y - position->y);
    *position = inside;
}

static inline vec2 nearest_on_segment(vec2 point, vec2 from, vec2 to)
{
    vec2 along = vec2_sub(to, from);
    float share = vec2_dot(vec2_sub(point, from), along) / greater(vec2_dot(along, along), 1e-12f);
    return vec2_lerp(from, to, clamp(share, 0, 1));
}

static inline float distance_to_segment(vec2 point, vec2 from, vec2 to)
{
    return vec2_distance(point, nearest_on_segment(point, from, to));
}
