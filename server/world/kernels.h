/* The steps of the layers that have many objects, several objects at a time. Every width gives the same bits.
 */
#pragma once

#include "proto/base/simd.h"
#include "server/world/objects.h"

struct physics {
    float strength; /* of scoot; its range is the grid's */
    float spring_per_s2;
    float kept_per_tick; /* the share of velocity that damping leaves */
    float max_speed_px_s;
    struct rect walls;
};

struct kernels {
    /* One tick of objects on springs. They stop at the walls, and come to exact rest at home. */
    void (*step_springs)(struct objects *objects, const struct grid *grid, const struct physics *physics);
};

SIMD_DECLARE(struct kernels, KERNELS);

static inline const struct kernels *kernels_for(enum simd simd)
{
    const struct kernels *const tables[SIMD_COUNT] = {SIMD_TABLES(KERNELS)};
    return tables[simd];
}
