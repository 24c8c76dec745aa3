#include "server/world/fluids.h"

#include "proto/base/lanes.h"

enum { CYCLES = 2, SMOOTHINGS = 2, COARSEST_SMOOTHINGS = 16 };

static const float MAX_HEIGHT = 2, MAX_FLOW = 1.5f;
/* Far below what shows, and far above the subnormal numbers, which are slow. */
static const float NOTHING = 1e-9f;

#define FOR_EACH_STEP(i, lattice)                                                               \
    for (ptrdiff_t row = 0; row < (lattice).height * (lattice).stride; row += (lattice).stride) \
        for (ptrdiff_t(i) = row; (i) < row + (lattice).width; (i) += LANES)

static inline lanes at(const float *plane, ptrdiff_t i)
{
    return lanes_load(plane + i);
}

static inline lanes tamed(lanes value, float limit)
{
    return lanes_where(lanes_abs(value) > NOTHING, lanes_clamp(value, -limit, limit));
}

static inline lanes four_neighbours(const float *plane, ptrdiff_t i, ptrdiff_t stride)
{
    return (at(plane, i - 1) + at(plane, i + 1)) + (at(plane, i - stride) + at(plane, i + stride));
}

static void swap(float **one, float **other)
{
    float *kept = *one;
    *one = *other;
    *other = kept;
}

/* The border takes so much of the cell inside it: 1 for no slope through the wall, or 0. */
static void fill_border(struct lattice lattice, float *plane, float at_sides, float at_ends)
{
    float *last = plane + (lattice.height - 1) * lattice.stride;
    for (float *row = plane; row <= last; row += lattice.stride) {
        row[-1] = at_sides * row[0];
        row[lattice.width] = at_sides * row[lattice.width - 1];
    }
    for (int x = -1; x <= lattice.width; x++) {
        plane[x - lattice.stride] = at_ends * plane[x];
        last[x + lattice.stride] = at_ends * last[x];
    }
}

/* With the corners too, so that a ring stays round. */
static inline lanes laplacian(const float *plane, ptrdiff_t i, ptrdiff_t stride)
{
    lanes corners = (at(plane, i - stride - 1) + at(plane, i - stride + 1)) +
                    (at(plane, i + stride - 1) + at(plane, i + stride + 1));
    return (4 * four_neighbours(plane, i, stride) + corners - 20 * at(plane, i)) * (1.0f / 6);
}

static float step_water(struct water *water)
{
    const struct water w = *water;
    lanes greatest = lanes_of(0);
    fill_border(w.lattice, w.height, 1, 1);
    fill_border(w.lattice, w.before, 1, 1);
    FOR_EACH_STEP (i, w.lattice) {
        lanes height = at(w.height, i);
        lanes curve = laplacian(w.height, i, w.lattice.stride);
        lanes pull = w.speed * w.speed * curve - w.spring * height +
                     w.viscosity * (curve - laplacian(w.before, i, w.lattice.stride));
        lanes next = tamed(height + w.kept * (height - at(w.before, i)) + pull, MAX_HEIGHT);
        lanes_store(w.spare + i, next);
        greatest = lanes_max(greatest, lanes_max(lanes_abs(next), lanes_abs(height)));
    }
    water->before = w.height;
    water->height = w.spare;
    water->spare = w.before;
    return lanes_highest(greatest);
}

/* The four cells round the place that a flow has come from. It is taken to have come less than one cell, so
 * that they are all next door. */
struct upstream {
    lanes own, beside, above, corner;
    lanes across, down;
};

static inline struct upstream upstream_of(const float *plane, ptrdiff_t i, ptrdiff_t stride, lanes across,
                                          lanes down)
{
    lane_mask from_left = across > 0;
    lane_mask from_top = down > 0;
    return (struct upstream){
        at(plane, i),
        lanes_select(from_left, at(plane, i - 1), at(plane, i + 1)),
        lanes_select(from_top, at(plane, i - stride), at(plane, i + stride)),
        lanes_select(from_top, lanes_select(from_left, at(plane, i - stride - 1), at(plane, i - stride + 1)),
                     lanes_select(from_left, at(plane, i + stride - 1), at(plane, i + stride + 1))),
        lanes_min(lanes_abs(across), lanes_of(1)),
        lanes_min(lanes_abs(down), lanes_of(1))};
}

static inline lanes carried(struct upstream u)
{
    lanes level = u.own + u.across * (u.beside - u.own);
    return level + u.down * (u.above + u.across * (u.corner - u.above) - level);
}

static void close_walls(const struct air *air)
{
    for (int y = 0; y < air->lattice.height; y++)
        air->across[y * air->lattice.stride] = 0;
    memset(air->down, 0, (size_t)air->lattice.width * sizeof *air->down);
    fill_border(air->lattice, air->across, 0, 1);
    fill_border(air->lattice, air->down, 1, 0);
}

/* Fedkiw's vorticity confinement gives back the small eddies that a coarse grid smooths away. Viscosity
 * takes those that are as small as a cell, which would show as stripes. */
static void push(const struct air *air)
{
    const struct air a = *air;
    const ptrdiff_t stride = a.lattice.stride;
    float *curl = a.spares[0];
    float *force_across = a.spares[1];
    float *force_down = a.spares[2];
    FOR_EACH_STEP (i, a.lattice)
        lanes_store(curl + i,
                    (at(a.down, i) - at(a.down, i - 1)) - (at(a.across, i) - at(a.across, i - stride)));
    fill_border(a.lattice, curl, 0, 0);
    FOR_EACH_STEP (i, a.lattice) {
        lanes across = lanes_abs(at(curl, i + 1)) - lanes_abs(at(curl, i - 1));
        lanes down = lanes_abs(at(curl, i + stride)) - lanes_abs(at(curl, i - stride));
        lanes force = a.vorticity / 2 * at(curl, i) / lanes_sqrt(across * across + down * down + 1e-5f);
        lanes_store(force_across + i, down * force);
        lanes_store(force_down + i, -across * force);
    }
    fill_border(a.lattice, force_across, 0, 0);
    fill_border(a.lattice, force_down, 0, 0);
    FOR_EACH_STEP (i, a.lattice) {
        lanes across = at(force_across, i) + at(force_across, i + stride) -
                       a.viscosity * (at(curl, i + stride) - at(curl, i));
        lanes down =
            at(force_down, i) + at(force_down, i + 1) + a.viscosity * (at(curl, i + 1) - at(curl, i));
        for (int n = 0; n < 2; n++) {
            across += a.breeze_shares[n] * (at(a.breezes[n], i + stride) - at(a.breezes[n], i));
            down -= a.breeze_shares[n] * (at(a.breezes[n], i + 1) - at(a.breezes[n], i));
        }
        lanes_store(a.across + i, a.kept * at(a.across, i) + across);
        lanes_store(a.down + i, a.kept * at(a.down, i) + down);
    }
}

static void carry_flow(struct air *air)
{
    const struct air a = *air;
    const ptrdiff_t stride = a.lattice.stride;
    FOR_EACH_STEP (i, a.lattice) {
        lanes down_at_left = 0.25f * ((at(a.down, i - 1) + at(a.down, i)) +
                                      (at(a.down, i + stride - 1) + at(a.down, i + stride)));
        lanes across_at_top = 0.25f * ((at(a.across, i - stride) + at(a.across, i - stride + 1)) +
                                       (at(a.across, i) + at(a.across, i + 1)));
        lanes_store(
            a.spares[0] + i,
            tamed(carried(upstream_of(a.across, i, stride, at(a.across, i), down_at_left)), MAX_FLOW));
        lanes_store(a.spares[1] + i,
                    tamed(carried(upstream_of(a.down, i, stride, across_at_top, at(a.down, i))), MAX_FLOW));
    }
    swap(&air->across, &air->spares[0]);
    swap(&air->down, &air->spares[1]);
}

/* Jacobi's method for ∇²pressure = divergence, damped so that it smooths the finest errors most. */
static void smooth(struct pressure_level *level, int times)
{
    for (; times > 0; times--) {
        const struct pressure_level l = *level;
        FOR_EACH_STEP (i, l.lattice)
            lanes_store(l.spare + i,
                        0.2f * (at(l.pressure, i) + four_neighbours(l.pressure, i, l.lattice.stride) -
                                at(l.divergence, i)));
        fill_border(l.lattice, l.spare, 1, 1);
        swap(&level->pressure, &level->spare);
    }
}

static void pass_down(const struct pressure_level *fine, const struct pressure_level *coarse)
{
    const struct pressure_level l = *fine;
    FOR_EACH_STEP (i, l.lattice)
        lanes_store(l.spare + i, at(l.divergence, i) + 4 * at(l.pressure, i) -
                                     four_neighbours(l.pressure, i, l.lattice.stride));
    fill_border(l.lattice, l.spare, 0, 0);
    for (ptrdiff_t y = 0, width = coarse->lattice.width; y < coarse->lattice.height; y++) {
        const float *restrict upper = l.spare + 2 * y * l.lattice.stride;
        const float *restrict lower = upper + l.lattice.stride;
        float *restrict sum = coarse->divergence + y * coarse->lattice.stride;
        for (ptrdiff_t x = 0; x < width; x++)
            sum[x] = (upper[2 * x] + upper[2 * x + 1]) + (lower[2 * x] + lower[2 * x + 1]);
    }
}

static void pass_up(const struct pressure_level *coarse, const struct pressure_level *fine)
{
    for (ptrdiff_t y = 0, width = coarse->lattice.width; y < fine->lattice.height; y++) {
        const float *restrict from = coarse->pressure + y / 2 * coarse->lattice.stride;
        float *restrict to = fine->pressure + y * fine->lattice.stride;
        for (ptrdiff_t x = 0; x < width; x++) {
            to[2 * x] += from[x];
            to[2 * x + 1] += from[x];
        }
    }
    fill_border(fine->lattice, fine->pressure, 1, 1);
}

/* One cycle of multigrid: what smoothing cannot reach is solved on a coarser grid. */
static void solve(struct pressure_level *level, int coarser_levels)
{
    struct lattice lattice = level->lattice;
    memset(level->pressure - lattice.stride - 1, 0,
           (size_t)(lattice.stride * (lattice.height + 2) + 1) * sizeof(float));
    smooth(level, coarser_levels > 0 ? SMOOTHINGS : COARSEST_SMOOTHINGS);
    if (coarser_levels == 0)
        return;
    pass_down(level, level + 1);
    solve(level + 1, coarser_levels - 1);
    pass_up(level + 1, level);
    smooth(level, SMOOTHINGS);
}

static void project(struct air *air)
{
    const struct air a = *air;
    const ptrdiff_t stride = a.lattice.stride;
    FOR_EACH_STEP (i, a.lattice)
        lanes_store(a.levels->divergence + i,
                    (at(a.across, i + 1) - at(a.across, i)) + (at(a.down, i + stride) - at(a.down, i)));
    solve(air->levels, a.level_count - 1);
    const float *pressure = air->levels->pressure;
    FOR_EACH_STEP (i, a.lattice) {
        lanes_store(a.across + i, at(a.across, i) - (at(pressure, i) - at(pressure, i - 1)));
        lanes_store(a.down + i, at(a.down, i) - (at(pressure, i) - at(pressure, i - stride)));
    }
}

/* MacCormack's scheme: carrying it there and back shows how much was blurred, and nearly half of that is
 * undone. The whole half would leave stripes. */
static void carry_dye(struct air *air)
{
    const struct air a = *air;
    const ptrdiff_t stride = a.lattice.stride;
    float *there = a.spares[0];
    fill_border(a.lattice, a.dye, 1, 1);
    FOR_EACH_STEP (i, a.lattice)
        lanes_store(there + i,
                    carried(upstream_of(a.dye, i, stride, 0.5f * (at(a.across, i) + at(a.across, i + 1)),
                                        0.5f * (at(a.down, i) + at(a.down, i + stride)))));
    fill_border(a.lattice, there, 1, 1);
    FOR_EACH_STEP (i, a.lattice) {
        lanes across = 0.5f * (at(a.across, i) + at(a.across, i + 1));
        lanes down = 0.5f * (at(a.down, i) + at(a.down, i + stride));
        struct upstream u = upstream_of(a.dye, i, stride, across, down);
        lanes dye = at(there, i) + 0.44f * (u.own - carried(upstream_of(there, i, stride, -across, -down)));
        dye = lanes_max(dye, lanes_min(lanes_min(u.own, u.beside), lanes_min(u.above, u.corner)));
        dye = lanes_min(dye, lanes_max(lanes_max(u.own, u.beside), lanes_max(u.above, u.corner)));
        lanes_store(a.spares[1] + i, tamed(dye + a.closing * (at(a.cloud, i) - dye), 1));
    }
    swap(&air->dye, &air->spares[1]);
}

static void step_air(struct air *air)
{
    close_walls(air);
    push(air);
    close_walls(air);
    carry_flow(air);
    close_walls(air);
    for (int cycle = 0; cycle < CYCLES; cycle++)
        project(air);
    carry_dye(air);
}

static void gather(struct lattice lattice, const float *plane, float scale, float *values)
{
    FOR_EACH_STEP (i, lattice) {
        lanes_store(values, scale * at(plane, i));
        values += LANES;
    }
}

const struct fluid_kernels LANES_NAME(FLUIDS) = {step_water, step_air, gather};
