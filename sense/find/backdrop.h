/* What a camera sees of an empty room, and which pixels differ from that. */
#pragma once

#include "sense/sensor.h"

/* How a pixel is to be learned. */
enum lesson { LEARN_SLOWLY, LEARN_NOTHING, LEARN_AT_ONCE };

struct backdrop {
    int width, height;
    float *planes[PLANES];
    uint8_t *mask;    /* 1 where something is in front */
    uint8_t *lessons; /* the caller's to set, for each picture */
    uint8_t *scratch;
    float noise; /* in levels */
    float age_s, swamped_s;
};

struct backdrop backdrop_make(const struct picture *picture);
void backdrop_free(struct backdrop *backdrop);

/* Follows a change of the light as a whole, and makes the mask. Returns false if it has had to start afresh.
 */
bool backdrop_compare(struct backdrop *backdrop, const struct picture *picture, float step_s);
void backdrop_learn(struct backdrop *backdrop, const struct picture *picture, float step_s);
