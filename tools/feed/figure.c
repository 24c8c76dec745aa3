#include "tools/feed/figure.h"

#include "proto/base/maths.h"
#include "proto/base/memory.h"

/* In heights from the middle of the trunk. `side` is 1 for its left, which is on our right. */
static void pose_side(vec2 *joints, int side, double time_s)
{
    float s = (float)side;
    size_t right = side < 0;
    double arm_turns = 0.02 - 0.17 * (double)maths_sine(time_s * (0.23 + 0.04 * side) + 0.2 * side);
    double forearm_turns = arm_turns - 0.05 - 0.05 * (double)maths_sine(time_s * 0.6);
    float lift = 0.03f * (1 + maths_sine(0.8 * time_s + 0.25 * side));
    vec2 shoulder = {0.1f, -0.14f};
    vec2 elbow = vec2_add_scaled(shoulder, maths_direction(arm_turns), 0.18f);
    const vec2 own[] = {{0.02f, -0.28f},
                        {0.05f, -0.27f},
                        shoulder,
                        elbow,
                        vec2_add_scaled(elbow, maths_direction(forearm_turns), 0.19f),
                        {0.06f, 0.14f},
                        {0.08f + lift / 2, 0.38f - lift},
                        {0.09f, 0.62f - 1.5f * lift}};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        joints[1 + 2 * i + right] = (vec2){s * own[i].x, own[i].y};
}

/* Out along one side of a limb, round its end, and back along the other. */
static size_t trace_limb(const vec2 chain[3], float radius, float side, vec2 *out)
{
    vec2 upper = vec2_unit(vec2_sub(chain[1], chain[0]));
    vec2 lower = vec2_unit(vec2_sub(chain[2], chain[1]));
    vec2 across[] = {vec2_perpendicular(upper), vec2_perpendicular(vec2_unit(vec2_add(upper, lower))),
                     vec2_perpendicular(lower)};
    const vec2 places[] = {vec2_lerp(chain[0], chain[1], 0.25f), chain[1], chain[2]};
    for (size_t i = 0; i < 3; i++) {
        float reach = -side * radius * (1 - 0.2f * (float)i);
        out[i] = vec2_add_scaled(places[i], across[i], reach);
        out[6 - i] = vec2_add_scaled(places[i], across[i], -reach);
    }
    out[3] = vec2_add_scaled(chain[2], lower, radius);
    return 7;
}

/* From the crown to the crotch. */
static size_t trace_side(const vec2 *joints, int side, vec2 *out)
{
    static const vec2 head[] = {{0.025f, -0.345f}, {0.052f, -0.315f}, {0.056f, -0.27f},
                                {0.032f, -0.215f}, {0.035f, -0.19f},  {0.09f, -0.175f}};
    const vec2 *own = joints + (side < 0);
    float s = (float)side;
    size_t count = 0;
    for (; count < COUNT_OF(head); count++)
        out[count] = (vec2){s * head[count].x, head[count].y};
    count += trace_limb((vec2[]){own[JOINT_LEFT_SHOULDER], own[JOINT_LEFT_ELBOW], own[JOINT_LEFT_WRIST]},
                        0.034f, s, out + count);
    out[count++] = (vec2){s * 0.092f, -0.07f};
    out[count++] = (vec2){s * 0.078f, 0.04f};
    out[count++] = (vec2){s * 0.1f, 0.12f};
    return count + trace_limb((vec2[]){own[JOINT_LEFT_HIP], own[JOINT_LEFT_KNEE], own[JOINT_LEFT_ANKLE]},
                              0.05f, s, out + count);
}

struct body figure_make(int32_t id, vec2 middle, vec2 unit, double time_s)
{
    struct body body = {(1U << JOINT_COUNT) - 1, .points = {{0, -0.265f}}};
    vec2 *outline = body.points + JOINT_COUNT;
    vec2 right[MAX_OUTLINE_POINTS / 2];
    pose_side(body.points, 1, time_s + 1.7 * id);
    pose_side(body.points, -1, time_s + 1.7 * id);
    size_t count = trace_side(body.points, 1, outline);
    for (size_t i = trace_side(body.points, -1, right); i-- > 0;)
        outline[count++] = right[i];
    body.outline_count = (uint32_t)count;
    for (size_t i = 0; i < JOINT_COUNT + count; i++)
        body.points[i] = (vec2){middle.x + body.points[i].x * unit.x, middle.y + body.points[i].y * unit.y};
    return body;
}
