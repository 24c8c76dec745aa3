/* What water and smoke share: a grid over the layer's region, and the values that show it. */
#pragma once

#include "server/world/layer.h"

/* What a plane is multiplied by for the stream, where finer steps would cost more than they show. */
static const float SURFACE_SCALE = 0.125f;

#define SURFACE_PARAM(owner)                                        \
    PARAM_INTEGER(owner, cells, "cells", "32000", 1000, 250000, "", \
                  "About how many cells its grid has. More are finer, and cost more.", REBUILDS)

struct surface {
    struct rect region;
    struct lattice lattice;
    vec2 cell_px;
    float *values;
};

/* For `finish`. */
bool surface_finish(struct show_layer *layer, const struct show *show, int cells, struct error *error);
/* For `create`. */
struct surface surface_make(struct layer *layer, int cells);
/* The relief is for the plane's own values, and slopes for each cell. */
struct batch surface_batch(const struct surface *surface, struct palette ramp, struct relief relief);

/* The cells within a radius of a place: `for (struct dab dab = surface_dab(...); dab_next(&dab);)`. */
struct dab {
    ptrdiff_t cell;
    float square; /* of its distance, as a share of the radius */

    ptrdiff_t stride;
    vec2 centre, per_cell;
    int x, y, left, right, bottom;
};

struct dab surface_dab(const struct surface *surface, vec2 at_px, float radius_px);

static inline bool dab_next(struct dab *dab)
{
    do {
        if (++dab->x > dab->right) {
            dab->x = dab->left;
            dab->y++;
        }
        vec2 way = {((float)dab->x - dab->centre.x) * dab->per_cell.x,
                    ((float)dab->y - dab->centre.y) * dab->per_cell.y};
        dab->square = vec2_dot(way, way);
    } while (dab->square >= 1 && dab->y <= dab->bottom);
    dab->cell = dab->y * dab->stride + dab->x;
    return dab->y <= dab->bottom;
}

void surface_archive(const struct surface *surface, float *plane, struct archive *archive);
uint64_t surface_hash(const struct surface *surface, const float *plane, uint64_t hash);
