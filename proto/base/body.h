/* A whole person: an outline, a skeleton, or both. */
#pragma once

#include "proto/base/archive.h"
#include "proto/base/polygon.h"

/* In the order of the COCO data set, which most estimators follow. */
enum joint {
    JOINT_NOSE,
    JOINT_LEFT_EYE,
    JOINT_RIGHT_EYE,
    JOINT_LEFT_EAR,
    JOINT_RIGHT_EAR,
    JOINT_LEFT_SHOULDER,
    JOINT_RIGHT_SHOULDER,
    JOINT_LEFT_ELBOW,
    JOINT_RIGHT_ELBOW,
    JOINT_LEFT_WRIST,
    JOINT_RIGHT_WRIST,
    JOINT_LEFT_HIP,
    JOINT_RIGHT_HIP,
    JOINT_LEFT_KNEE,
    JOINT_RIGHT_KNEE,
    JOINT_LEFT_ANKLE,
    JOINT_RIGHT_ANKLE,
    JOINT_COUNT
};
extern const char *const JOINT_NAMES[JOINT_COUNT];

enum { MAX_OUTLINE_POINTS = 80, BODY_POINTS = JOINT_COUNT + MAX_OUTLINE_POINTS };

/* A zeroed one is no body. */
struct body {
    uint32_t joints_seen; /* a bit for each */
    uint32_t outline_count;
    vec2 points[BODY_POINTS];     /* the joints, and then the outline */
    vec2 velocities[BODY_POINTS]; /* once it is on the stage */
};

static inline bool body_exists(const struct body *body)
{
    return body->joints_seen || body->outline_count;
}

static inline bool body_has_point(const struct body *body, size_t i)
{
    return i < JOINT_COUNT ? body->joints_seen >> i & 1 : i - JOINT_COUNT < body->outline_count;
}

static inline struct polygon body_outline(const struct body *body)
{
    return (struct polygon){body->points + JOINT_COUNT, body->outline_count};
}

/* Of one with too many corners, those that matter least are left out. It changes `points`. */
void body_set_outline(struct body *body, vec2 *points, size_t count);

/* A bone with flesh round it, or an edge of an outline, which has none. */
struct limb {
    vec2 from, to, from_velocity, to_velocity;
    float radius;
};

/* Each gives at most MAX_OUTLINE_POINTS, and returns how many. The first gives the outline, if there is one.
 */
size_t body_limbs(const struct body *body, struct limb *limbs);
size_t body_bones(const struct body *body, struct limb *limbs);

/* A place on it that is moving. */
struct stroke {
    vec2 at, velocity;
};

enum { MAX_STROKES = 160 };
/* About so far apart. It takes NULL for a body. */
size_t body_strokes(const struct body *body, float spacing, struct stroke strokes[MAX_STROKES]);

bool body_touches(const struct body *body, struct polygon area);
void body_archive(struct body *body, struct archive *archive);
