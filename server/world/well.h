/* A sphere swinging about its gravity well. This is the repaired form of the published model, and like it
 * counts in frames of 1/25 s: its acceleration has a memory, which no change of time step preserves. */
#pragma once

#include "proto/base/geometry.h"

enum { WELL_FRAMES_PER_S = 25 };

struct well_model {
    float gravity, boost;
    float max_speed; /* px per frame */
};

struct swing {
    vec2 position, velocity, acceleration;
};

/* Zero differs from both signs, so that the boost fires after the acceleration has been cleared. */
static inline float well_boosted(float pull, float acceleration, float boost)
{
    return (pull > 0) - (pull < 0) != (acceleration > 0) - (acceleration < 0) ? pull * boost : pull;
}

static inline void well_limit_speed(struct swing *swing, struct well_model model)
{
    if (vec2_length(swing->velocity) <= model.max_speed)
        return;
    swing->velocity = vec2_limit(swing->velocity, model.max_speed * (7.9f / 8));
    swing->acceleration = (vec2){0, 0};
}

static inline void well_step(struct swing *swing, vec2 well, struct well_model model)
{
    vec2 to_well = vec2_sub(well, swing->position);
    vec2 pull = vec2_scale(to_well, model.gravity / greater(vec2_dot(to_well, to_well), 10 * 10));
    swing->acceleration.x += well_boosted(pull.x, swing->acceleration.x, model.boost);
    swing->acceleration.y += well_boosted(pull.y, swing->acceleration.y, model.boost);
    swing->velocity = vec2_add(swing->velocity, swing->acceleration);
    swing->position = vec2_add(swing->position, swing->velocity);
    well_limit_speed(swing, model);
}
