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

/* The cells within a radius of a place: `for (struct patch patch = surface_patch(...); patch_next(&patch);)`.
 */
struct patch {
    ptrdiff_t cell;
    float square; /* of its distance, as a share of the radius */

    ptrdiff_t stride;
    vec2 centre, per_cell;
    int x, y, left, right, bottom;
};

struct patch surface_patch(const struct surface *surface, vec2 at_px, float radius_px);

static inline bool patch_next(struct patch *patch)
{
    do {
        if (++patch->x > patch->right) {
            patch->x = patch->left;
            patch->y++;
        }
        vec2 way = {((float)patch->x - patch->centre.x) * patch->per_cell.x,
                    ((float)patch->y - patch->centre.y) * patch->per_cell.y};
        patch->square = vec2_dot(way, way);
    } while (patch->square >= 1 && patch->y <= patch->bottom);
    patch->cell = patch->y * patch->stride + patch->x;
    return patch->y <= patch->bottom;
}

void surface_archive(const struct surface *surface, float *plane, struct archive *archive);
uint64_t surface_hash(const struct surface *surface, const float *plane, uint64_t hash);
