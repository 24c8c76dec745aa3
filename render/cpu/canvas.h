/* What the painter draws on: quads and triangles, in its own pixels and in the order given. */
#pragma once

#include "render/cpu/raster.h"

struct canvas {
    const struct rasteriser *rasteriser;
    const struct raster *raster;
};

static inline void canvas_quads(struct canvas canvas, struct paint paint, const struct quad *quads,
                                size_t count)
{
    canvas.rasteriser->quads(canvas.raster, paint, quads, count);
}

static inline void canvas_triangles(struct canvas canvas, enum blend blend, const struct vertex *vertices,
                                    size_t count)
{
    canvas.rasteriser->triangles(canvas.raster, blend, vertices, count);
}
