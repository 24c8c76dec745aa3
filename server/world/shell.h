/* A body as something that objects cannot be in: its limbs, laid out for the kernels. */
#pragma once

#include "server/world/grid.h"

/* It is padded to a whole number of vectors with copies of the last. */
struct shell {
    size_t count;
    bool is_outline;
    struct box box;
    float x[MAX_OUTLINE_POINTS], y[MAX_OUTLINE_POINTS];             /* where each starts */
    float along_x[MAX_OUTLINE_POINTS], along_y[MAX_OUTLINE_POINTS]; /* to where it ends */
    float per_square[MAX_OUTLINE_POINTS];                           /* 1 over the square of that */
    float radius[MAX_OUTLINE_POINTS];
    struct outward {
        vec2 start, side, end; /* outwards, of an outline */
        vec2 velocity;
    } facings[MAX_OUTLINE_POINTS];
};

/* Returns false if nothing of it is solid. */
bool shell_make(struct shell *shell, const struct body *body, struct rect walls);
