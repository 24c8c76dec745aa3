#include "proto/base/random.h"

#include <string.h>

uint64_t hash_piece(uint64_t hash, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_u64(hash, word);
    }
    if (size > 0) {
        word = 0;
        memcpy(&word, bytes, size);
        hash = hash_u64(hash, word);
    }
    return hash;
}

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size)
{
    return hash_u64(hash_piece(hash, data, size), size);
}

uint64_t random_next(struct random *random)
{
    random->state += 0x9e3779b97f4a7c15;
    return hash_u64(random->state, 0);
}

float random_between(struct random *random, float min, float max)
{
    return lerp(min, max, hash_to_unit(random_next(random)));
}

uint32_t random_below(struct random *random, uint32_t count)
{
    return (uint32_t)((random_next(random) >> 32) * count >> 32);
}

bool random_chance(struct random *random, float probability)
{
    return random_between(random, 0, 1) < probability;
}

vec2 random_point(struct random *random, struct rect area)
{
    /* Two statements, because the order in which arguments are evaluated differs between compilers. */
    float across = random_between(random, 0, 1);
    float down = random_between(random, 0, 1);
    return rect_at(area, across, down);
}
