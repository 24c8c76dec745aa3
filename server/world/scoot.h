/* Scoot: the force with which a visitor pushes or pulls what is near. */
#pragma once

#include "proto/base/maths.h"
#include "proto/limits.h"
#include "server/show/param.h"

/* Closer than this there is no force, which would otherwise grow without bound. */
#define SCOOT_INNER_PX 10.0f

#define SPRING_LIMIT "a stiffer spring would overshoot further in each tick"

enum scoot_mode { SCOOT_PUSH, SCOOT_PULL };

struct scoot_settings {
    enum scoot_mode mode;
    float force;
    float range_px;
};

/* The rows for a layer whose settings have a field `struct scoot_settings scoot`. */
#define SCOOT_PARAMS(owner, default_mode, default_force, default_range)                            \
    PARAM_CHOICE(owner, scoot.mode, "mode", default_mode, "push|pull", "What visitors do to it."), \
        PARAM_NUMBER(owner, scoot.force, "force", default_force, 0, 100000, "",                    \
                     "The acceleration is 60 × force / distance, in px/s²."),                      \
        PARAM_NUMBER(owner, scoot.range_px, "range", default_range, 1, MAX_STAGE_SIDE_PX, "px",    \
                     "How far a visitor reaches.")

/* In px²/s²; negative pushes. The classic constant is 125/15 px² per frame² at 30 frames a second. */
static inline float scoot_strength(const struct scoot_settings *settings)
{
    return (settings->mode == SCOOT_PULL ? 60.0f : -60.0f) * settings->force;
}

/* Falls off as 1/distance, so dividing by the squared distance needs no square root. */
static inline vec2 scoot(vec2 to_node, float strength, float range_px)
{
    float squared = vec2_dot(to_node, to_node);
    bool in_range = squared > SCOOT_INNER_PX * SCOOT_INNER_PX && squared < range_px * range_px;
    return vec2_scale(to_node, in_range ? strength / squared : 0);
}
