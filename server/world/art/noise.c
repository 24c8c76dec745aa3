#include "server/world/art/noise.h"

#include "proto/base/random.h"

/* The height at `at` of a random slope through one corner of the lattice. */
static float slope(uint64_t seed, float corner_x, float corner_y, vec2 at)
{
    uint64_t hash = hash_u64(seed, (uint64_t)(uint32_t)(int32_t)corner_x << 32 | (uint32_t)(int32_t)corner_y);
    vec2 gradient = {2 * hash_to_unit(hash) - 1, 2 * hash_to_unit(hash << 24) - 1};
    return vec2_dot(gradient, vec2_sub(at, (vec2){corner_x, corner_y}));
}

/* Level to the second derivative at both ends, so that the lattice does not show. */
static float ease(float t)
{
    return t * t * t * (t * (6 * t - 15) + 10);
}

static float gradient_noise(uint64_t seed, vec2 at)
{
    float left = floorf(at.x);
    float top = floorf(at.y);
    float across = ease(at.x - left);
    float upper = lerp(slope(seed, left, top, at), slope(seed, left + 1, top, at), across);
    float lower = lerp(slope(seed, left, top + 1, at), slope(seed, left + 1, top + 1, at), across);
    return lerp(upper, lower, ease(at.y - top));
}

float noise_at(uint64_t seed, vec2 at, int octaves)
{
    float sum = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; octave++) {
        sum += weight * gradient_noise(hash_u64(seed, (uint64_t)octave), at);
        at = (vec2){1.6f * at.x - 1.2f * at.y, 1.2f * at.x + 1.6f * at.y};
        weight *= 0.35f;
    }
    return clamp(sum, -1, 1);
}
