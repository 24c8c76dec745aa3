#include "proto/base/body.h"

#include "proto/base/memory.h"

#include <string.h>

const char *const JOINT_NAMES[JOINT_COUNT] = {
    "nose",           "left_eye",   "right_eye",   "left_ear",   "right_ear",   "left_shoulder",
    "right_shoulder", "left_elbow", "right_elbow", "left_wrist", "right_wrist", "left_hip",
    "right_hip",      "left_knee",  "right_knee",  "left_ankle", "right_ankle"};

static const float LEAST_STROKE_PX_S = 30;

void body_set_outline(struct body *body, vec2 *points, size_t count)
{
    count = polygon_simplify(points, count, MAX_OUTLINE_POINTS);
    body->outline_count = count < 3 ? 0 : (uint32_t)count;
    memcpy(body->points + JOINT_COUNT, points, body->outline_count * sizeof *points);
}

static struct limb limb_between(const struct body *body, size_t from, size_t to, float radius)
{
    return (struct limb){body->points[from], body->points[to], body->velocities[from], body->velocities[to],
                         radius};
}

size_t body_limbs(const struct body *body, struct limb *limbs)
{
    for (size_t i = 0; i < body->outline_count; i++)
        limbs[i] = limb_between(body, JOINT_COUNT + i, JOINT_COUNT + (i + 1) % body->outline_count, 0);
    return body->outline_count ? body->outline_count : body_bones(body, limbs);
}

/* Lengths and radii are shares of a person's height. The trunk is two bones that cross, and its four sides.
 */
static const struct bone {
    enum joint from, to;
    float length, radius;
} BONES[] = {
    {JOINT_NOSE, JOINT_NOSE, 0, 0.065f},
    {JOINT_LEFT_SHOULDER, JOINT_RIGHT_SHOULDER, 0.22f, 0.04f},
    {JOINT_LEFT_HIP, JOINT_RIGHT_HIP, 0.15f, 0.05f},
    {JOINT_LEFT_SHOULDER, JOINT_LEFT_HIP, 0.3f, 0.04f},
    {JOINT_RIGHT_SHOULDER, JOINT_RIGHT_HIP, 0.3f, 0.04f},
    {JOINT_LEFT_SHOULDER, JOINT_RIGHT_HIP, 0.35f, 0.05f},
    {JOINT_RIGHT_SHOULDER, JOINT_LEFT_HIP, 0.35f, 0.05f},
    {JOINT_LEFT_SHOULDER, JOINT_LEFT_ELBOW, 0.18f, 0.034f},
    {JOINT_RIGHT_SHOULDER, JOINT_RIGHT_ELBOW, 0.18f, 0.034f},
    {JOINT_LEFT_ELBOW, JOINT_LEFT_WRIST, 0.16f, 0.028f},
    {JOINT_RIGHT_ELBOW, JOINT_RIGHT_WRIST, 0.16f, 0.028f},
    {JOINT_LEFT_HIP, JOINT_LEFT_KNEE, 0.24f, 0.046f},
    {JOINT_RIGHT_HIP, JOINT_RIGHT_KNEE, 0.24f, 0.046f},
    {JOINT_LEFT_KNEE, JOINT_LEFT_ANKLE, 0.24f, 0.034f},
    {JOINT_RIGHT_KNEE, JOINT_RIGHT_ANKLE, 0.24f, 0.034f},
};

size_t body_bones(const struct body *body, struct limb *limbs)
{
    size_t count = 0;
    float measured = 0;
    float expected = 0;
    for (const struct bone *bone = BONES; bone < BONES + COUNT_OF(BONES); bone++) {
        if (!body_has_point(body, bone->from) || !body_has_point(body, bone->to))
            continue;
        limbs[count++] = limb_between(body, bone->from, bone->to, bone->radius);
        measured += vec2_distance(body->points[bone->from], body->points[bone->to]);
        expected += bone->length;
    }
    for (size_t i = 0; i < count; i++)
        limbs[i].radius *= measured / greater(expected, 0.1f);
    return count;
}

size_t body_strokes(const struct body *body, float spacing, struct stroke strokes[MAX_STROKES])
{
    struct limb limbs[MAX_OUTLINE_POINTS];
    size_t limb_count = body ? body_limbs(body, limbs) : 0;
    float whole = 0;
    for (size_t i = 0; i < limb_count; i++)
        whole += vec2_distance(limbs[i].from, limbs[i].to);
    spacing = greater(spacing, whole / (MAX_STROKES - 1));
    size_t count = 0;
    float along = spacing / 2;
    for (const struct limb *limb = limbs; limb < limbs + limb_count; limb++) {
        float length = vec2_distance(limb->from, limb->to);
        while (along < length && count < MAX_STROKES) {
            strokes[count] =
                (struct stroke){vec2_lerp(limb->from, limb->to, along / length),
                                vec2_lerp(limb->from_velocity, limb->to_velocity, along / length)};
            count += vec2_length(strokes[count].velocity) > LEAST_STROKE_PX_S;
            along += spacing;
        }
        along -= length;
    }
    return count;
}

bool body_touches(const struct body *body, struct polygon area)
{
    struct limb limbs[MAX_OUTLINE_POINTS];
    for (size_t i = 0, count = body_limbs(body, limbs); i < count; i++)
        if (polygon_meets_line(area, limbs[i].from, limbs[i].to))
            return true;
    for (size_t i = 0; i < JOINT_COUNT; i++)
        if (body_has_point(body, i) && polygon_contains(area, body->points[i]))
            return true;
    return body->outline_count > 0 && polygon_contains(body_outline(body), area.points[0]);
}

void body_archive(struct body *body, struct archive *archive)
{
    body->joints_seen = (uint32_t)archive_index(archive, body->joints_seen, 1 << JOINT_COUNT);
    body->outline_count = (uint32_t)archive_index(archive, body->outline_count, MAX_OUTLINE_POINTS + 1);
    size_t count = body_exists(body) ? JOINT_COUNT + body->outline_count : 0;
    archive_array(archive, body->points, count);
    archive_array(archive, body->velocities, count);
    for (size_t i = 0; i < count; i++)
        archive->in.failed |= !(vec2_length(body->points[i]) + vec2_length(body->velocities[i]) < 1e12f);
}
