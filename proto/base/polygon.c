#include "proto/base/polygon.h"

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
    float nearest = INFINITY;
    for (size_t i = 0, before = polygon.count - 1; i < polygon.count; before = i++)
        nearest = lesser(nearest, distance_to_segment(point, polygon.points[before], polygon.points[i]));
    return nearest;
}
