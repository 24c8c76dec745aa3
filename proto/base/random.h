/* Seeded random numbers and hashing, both from the SplitMix64 mixer. Neither is cryptographic. */
#pragma once

#include "proto/base/geometry.h"

#include <stddef.h>
#include <stdint.h>

/* Any state is a valid seed. */
struct random {
    uint64_t state;
};

static inline uint64_t hash_u64(uint64_t hash, uint64_t value)
{
    uint64_t z = (hash ^ value) + 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);
/* The same for what comes in pieces, all but the last a multiple of 8 bytes. End with hash_u64() of the size.
 */
uint64_t hash_piece(uint64_t hash, const void *data, size_t size);

/* The top bits of a hash as a number in [0, 1). */
static inline float hash_to_unit(uint64_t hash)
{
    return (float)(hash >> 40) * 0x1p-24f;
}

uint64_t random_next(struct random *random);
/* In [min, max). */
float random_between(struct random *random, float min, float max);
/* In 0..count-1. */
uint32_t random_below(struct random *random, uint32_t count);
bool random_chance(struct random *random, float probability);
vec2 random_point(struct random *random, struct rect area);
