/* Make-believe people who enter, wander, pause, give way to one another and leave. The same seed gives the
 * same people on every platform. */
#pragma once

#include "proto/base/random.h"

struct walker {
    int id; /* from 1, never reused; 0 while there is nobody in this place */
    vec2 position, velocity;
    vec2 goal;
    float pace;
    float wait_s; /* until they walk on, or until the next person enters */
    int stops_left;
    double gait_turns;
};

/* Lengths are in shares of the room's shorter side, which is taken to be about six metres. */
struct crowd {
    struct walker *walkers;
    size_t count;
    struct rect room;
    float huddle; /* 0: they use the whole room; near 1: they gather in its middle */
    struct random random;
    int last_id;
};

/* `walkers` is borrowed. It starts with everybody inside. */
void crowd_init(struct crowd *crowd, struct walker *walkers, size_t count, vec2 proportions, float huddle,
                uint64_t seed);
void crowd_step(struct crowd *crowd, float seconds);

/* Where a tracker would see a walker, 0..1 across and down. Nobody stands perfectly still. */
vec2 crowd_observe(const struct crowd *crowd, const struct walker *walker);
