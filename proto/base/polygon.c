#include "proto/base/polygon.h"

#include <string.h>

bool polygon_contains(struct polygon polygon, vec2 point)
{
    bool is_inside = false;
    for (size_t i = 0, before = polygon.count - 1; i < polygon.count; before = i++) {
        vec2 a = polygon.points[before];
        vec2 b = polygon.points[i];
        if ((a.y > point.y) != (b.y > point.y) && point.x < lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y)))
            is_inside = !is_inside;
    }
    return is_inside;
}

float polygon_distance(struct polygon polygon, vec2 point)
{
    return polygon.count > 0 ? vec2_distance(point, polygon_nearest(polygon, point)) : INFINITY;
}

/* Positive if the way from a through b to c turns clockwise. */
static float turn(vec2 a, vec2 b, vec2 c)
{
    return vec2_cross(vec2_sub(b, a), vec2_sub(c, b));
}

vec2 polygon_nearest(struct polygon polygon, vec2 point)
{
    vec2 nearest = point;
    float least = INFINITY;
    for (size_t i = 0, before = polygon.count - 1; i < polygon.count; before = i++) {
        vec2 at = nearest_on_segment(point, polygon.points[before], polygon.points[i]);
        float square = vec2_dot(vec2_sub(at, point), vec2_sub(at, point));
        nearest = square < least ? at : nearest;
        least = lesser(least, square);
    }
    return nearest;
}

bool polygon_meets_line(struct polygon polygon, vec2 from, vec2 to)
{
    for (size_t i = 0, before = polygon.count - 1; i < polygon.count; before = i++) {
        vec2 a = polygon.points[before];
        vec2 b = polygon.points[i];
        if (turn(a, b, from) * turn(a, b, to) < 0 && turn(from, to, a) * turn(from, to, b) < 0)
            return true;
    }
    return polygon_contains(polygon, from);
}

float polygon_area(struct polygon polygon)
{
    float area = 0;
    for (size_t i = 2; i < polygon.count; i++)
        area += turn(polygon.points[0], polygon.points[i - 1], polygon.points[i]) / 2;
    return area;
}

vec2 polygon_centre(struct polygon polygon)
{
    const vec2 *p = polygon.points;
    vec2 moment = {0, 0};
    for (size_t i = 2; i < polygon.count; i++)
        moment = vec2_add_scaled(moment, vec2_add(vec2_sub(p[i - 1], p[0]), vec2_sub(p[i], p[0])),
                                 turn(p[0], p[i - 1], p[i]) / 6);
    float area = polygon_area(polygon);
    return fabsf(area) > 1e-9f ? vec2_add_scaled(p[0], moment, 1 / area) : p[0];
}

static float weight_of(const vec2 *points, size_t count, size_t i)
{
    return fabsf(turn(points[(i + count - 1) % count], points[i], points[(i + 1) % count]));
}

/* Visvalingam's method. A very long one is first thinned evenly. */
size_t polygon_simplify(vec2 *points, size_t count, size_t most)
{
    enum { MOST_WEIGHED = 400 };
    float weights[MOST_WEIGHED];
    for (size_t i = 0; i < MOST_WEIGHED && count > MOST_WEIGHED; i++)
        points[i] = points[i * count / MOST_WEIGHED];
    count = count > MOST_WEIGHED ? MOST_WEIGHED : count;
    for (size_t i = 0; i < count; i++)
        weights[i] = weight_of(points, count, i);
    while (count > most && count > 3) {
        size_t least = 0;
        for (size_t i = 1; i < count; i++)
            least = weights[i] < weights[least] ? i : least;
        count--;
        memmove(points + least, points + least + 1, (count - least) * sizeof *points);
        memmove(weights + least, weights + least + 1, (count - least) * sizeof *weights);
        for (size_t i = least + count - 1; i <= least + count; i++)
            weights[i % count] = weight_of(points, count, i % count);
    }
    return count;
}

/* A star also turns always the same way, but goes to and fro more than once. */
bool polygon_is_convex(struct polygon polygon)
{
    bool turns_left = false;
    bool turns_right = false;
    int reversals = 0;
    float last_across = 0;
    for (size_t i = 0; i < polygon.count; i++) {
        vec2 a = polygon.points[i];
        vec2 b = polygon.points[(i + 1) % polygon.count];
        float bend = turn(a, b, polygon.points[(i + 2) % polygon.count]);
        turns_left |= bend < 0;
        turns_right |= bend > 0;
        reversals += (b.x - a.x) * last_across < 0;
        last_across = b.x == a.x ? last_across : b.x - a.x;
    }
    return !(turns_left && turns_right) && reversals <= 2;
}

static bool is_ear(const vec2 *points, const uint8_t *left, size_t count, const uint8_t ear[3], float sense)
{
    vec2 a = points[ear[0]];
    vec2 b = points[ear[1]];
    vec2 c = points[ear[2]];
    for (size_t i = 0; i < count; i++) {
        vec2 p = points[left[i]];
        if (left[i] != ear[0] && left[i] != ear[1] && left[i] != ear[2] && sense * turn(a, b, p) >= 0 &&
            sense * turn(b, c, p) >= 0 && sense * turn(c, a, p) >= 0)
            return false;
    }
    return sense * turn(a, b, c) >= 0;
}

/* By cutting off ears. One that crosses itself may have none, and then any corner goes. */
size_t polygon_triangulate(struct polygon polygon, uint8_t triangles[][3])
{
    uint8_t left[256];
    float area = polygon_area(polygon);
    for (size_t i = 0; i < polygon.count; i++)
        left[i] = (uint8_t)i;
    size_t made = 0;
    for (size_t count = polygon.count, at = 0, tried = 0; count >= 3; at = (at + 1) % count) {
        const uint8_t ear[] = {left[(at + count - 1) % count], left[at], left[(at + 1) % count]};
        if (++tried < count && !is_ear(polygon.points, left, count, ear, area < 0 ? -1 : 1))
            continue;
        memcpy(triangles[made++], ear, sizeof ear);
        memmove(left + at, left + at + 1, --count - at);
        tried = 0;
    }
    return made;
}
