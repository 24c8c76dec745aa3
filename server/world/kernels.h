/* The steps of the layers that have many objects, several objects at a time. Every width gives the same bits.
 */
#pragma once

#include "proto/base/simd.h"
#include "server/world/objects.h"
#include "server/world/shell.h"

struct physics {
    float strength; /* of scoot; its range is the grid's */
    float spring_per_s2;
    float kept_per_tick; /* the share of velocity that damping leaves */
    float max_speed_px_s;
    struct rect walls;
};

enum {
    CURRENT_EDDIES = 3,
    /* The eddies cost more than all the rest of a step, and change little in this time. */
    CURRENT_SAMPLE_TICKS = 8,
};

/* A flow that neither gathers nor thins what it carries, and runs along the walls: a sum of lattices of
 * eddies. */
struct current {
    vec2 drift_px_s;
    struct eddies {
        vec2 turns_per_px; /* a whole number of half turns fits between the walls */
        vec2 speed_px_s;
    } eddies[CURRENT_EDDIES];
    bool wraps;                   /* at the walls; otherwise objects bounce */
    float *sampled_x, *sampled_y; /* the eddies' velocity where each object last asked */
    size_t turn;                  /* below CURRENT_SAMPLE_TICKS: which blocks ask on this tick */
};

/* Barslund's repulsion, for one tick. */
struct shyness {
    float homing; /* the share of the way home */
    float force_px2;
    float core_px; /* the least distance that the force is divided by */
    struct rect walls;
};

/* How objects meet a body. */
struct yielding {
    struct rect walls;
    bool is_flung;  /* it takes on the speed of the limb */
    float slack_px; /* swept this far from home, it slips through; or a walker would drag all before them */
};

struct kernels {
    /* One tick of objects on springs. They stop at the walls, and come to exact rest at home. */
    void (*step_springs)(struct objects *objects, const struct grid *grid, const struct physics *physics);
    /* One tick of free objects, whose damping draws their velocity towards the current's. */
    void (*step_swarm)(struct objects *objects, const struct grid *grid, const struct physics *physics,
                       const struct current *current);
    /* One tick of objects that have no velocity. They too come to exact rest. */
    void (*step_flinch)(struct objects *objects, const struct grid *grid, const struct shyness *shyness);
    /* After any of those: puts what is in a body out by the shortest way. */
    void (*put_out)(struct objects *objects, const struct shell *shell, struct yielding yielding);
};

SIMD_DECLARE(struct kernels, KERNELS);

static inline const struct kernels *kernels_for(enum simd simd)
{
    const struct kernels *const tables[SIMD_COUNT] = {SIMD_TABLES(KERNELS)};
    return tables[simd];
}
