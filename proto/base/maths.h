/* Functions that libm rounds differently from one platform to the next, built here from + - × ÷ alone so that
 * a simulation gives the same bits everywhere. */
#pragma once

#include "proto/base/geometry.h"
#include "proto/limits.h"

#include <stddef.h>

/* e^-x for x ≥ 0: what is left after decaying at a rate r for a time t, with x = r t. */
float maths_decay(double x);

/* The share that one tick leaves of something that decays at this rate. */
static inline float kept_per_tick(float rate_per_s)
{
    return maths_decay((double)rate_per_s / TICKS_PER_SECOND);
}

/* The unit vector (cos, sin) at an angle given in whole turns. */
vec2 maths_direction(double turns);

/* The angle of a vector, from -1/2 to 1/2 of a turn, to within 0.00003. */
float maths_turns(vec2 direction);

static inline float maths_sine(double turns)
{
    return maths_direction(turns).y;
}

/* The least first. None may be NaN. */
void maths_sort(float *values, size_t count);
