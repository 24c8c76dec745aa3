/* The step as a careful programmer would write it without blocks or vectors, built with the same
 * optimisation. */
#pragma once

#include "tools/bench/bench.h"

struct baseline {
    const struct visitors *visitors;
    size_t count;
    float spring_per_s2, kept;
    float *x, *y, *vx, *vy, *ax, *ay, *home_x, *home_y;
    uint32_t *cell, *by_cell;
    struct particle *particles;
    struct arena arena;
};

/* Starts at rest where the stage's objects are. */
struct baseline baseline_make(const struct stage *stage, float spring_per_s2, float damping_per_s);
void baseline_free(struct baseline *baseline);
/* The share of its objects that are within a tenth of a pixel of the stage's. */
double baseline_agreement(const struct baseline *baseline, const struct stage *stage);

/* Each takes a baseline, and one step. */
void baseline_grid(void *context);
void baseline_all_pairs(void *context);
void baseline_integration(void *context);
