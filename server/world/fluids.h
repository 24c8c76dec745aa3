/* The steps of water and smoke, several cells at a time. Every width gives the same bits. Lengths are in
 * cells and times in ticks. */
#pragma once

#include "proto/base/memory.h"
#include "proto/base/simd.h"

enum { MAX_PRESSURE_LEVELS = 8 };

/* The shape of a grid of floats. Each has a border of one cell, and room for a row's last step to overhang.
 */
struct lattice {
    int width, height;
    ptrdiff_t stride;
};

static inline struct lattice lattice_of(int width, int height)
{
    return (struct lattice){width, height, (ptrdiff_t)(width / SIMD_MAX_LANES + 2) * SIMD_MAX_LANES};
}

/* Returns its first cell. */
static inline float *lattice_plane(struct lattice lattice, struct arena *arena)
{
    float *all = arena_array(arena, (size_t)(lattice.stride * (lattice.height + 4)), sizeof(float));
    return all + 2 * lattice.stride;
}

/* h'' = speed² ∇²h − spring h, with friction and viscosity. Its walls reflect. */
struct water {
    struct lattice lattice; /* its width is a multiple of SIMD_MAX_LANES */
    float *height, *before, *spare;
    float speed, spring, kept, viscosity;
};

/* Flow is kept on the cells' faces: `across` on each one's left, and `down` on its top. None crosses a wall.
 */
struct air {
    struct lattice lattice; /* as for water */
    float *across, *down, *dye;
    float *spares[3];
    struct pressure_level {
        struct lattice lattice;
        float *pressure, *divergence, *spare;
    } levels[MAX_PRESSURE_LEVELS]; /* each half as fine as the last */
    int level_count;

    const float *breezes[2]; /* stream functions at the cells' corners, which push it this much */
    float breeze_shares[2];
    float kept, vorticity, viscosity;
    const float *cloud; /* the dye returns by `closing` of the way to this */
    float closing;
};

struct fluid_kernels {
    /* Returns the greatest height or depth. */
    float (*step_water)(struct water *water);
    /* Stam's stable fluid: the flow is pushed, carries itself, is made incompressible, and carries the dye.
     */
    void (*step_air)(struct air *air);
    /* Copies a plane into rows with no gaps, scaled. */
    void (*gather)(struct lattice lattice, const float *plane, float scale, float *values);
};

SIMD_DECLARE(struct fluid_kernels, FLUIDS);

static inline const struct fluid_kernels *fluid_kernels_for(enum simd simd)
{
    const struct fluid_kernels *const tables[SIMD_COUNT] = {SIMD_TABLES(FLUIDS)};
    return tables[simd];
}
