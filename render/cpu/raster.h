/* Drawing into memory, several pixels at a time.
 *
 * SDL's own software renderer puts vertices on whole pixels and does not filter them, so slow motion judders
 * and every turned edge is jagged. OpenGL emulated on the processor looks right, and is several times slower.
 */
#pragma once

#include "proto/base/simd.h"
#include "render/cpu/shapes.h"

enum { RASTER_DITHER_PERIOD = 64 };

struct raster {
    uint32_t *pixels; /* 0x00RRGGBB */
    int width, height;
    int stride; /* at least SIMD_MAX_LANES more than the width, so that a row's last step may overhang */
    float dither[RASTER_DITHER_PERIOD + SIMD_MAX_LANES]; /* in [0, 1), against bands in faint glows */
};

struct rasteriser {
    void (*quads)(const struct raster *raster, struct paint paint, const struct quad *quads, size_t count);
    void (*triangles)(const struct raster *raster, enum blend blend, const struct vertex *vertices,
                      size_t count);
    /* Lays `sheet`, of the same size, over the raster. */
    void (*mix)(const struct raster *raster, const struct raster *sheet, float opacity);
    /* Fills the raster with `picture`, and with black beyond its edges. */
    void (*warp)(const struct raster *raster, const struct raster *picture,
                 const struct homography *to_picture);
    /* Filters the raster at each of those places, in pixels from the first. The last step overhangs the
     * count. */
    void (*pick)(const struct raster *raster, const float *across, const float *down, int count,
                 uint32_t *pixels);
};

SIMD_DECLARE(struct rasteriser, RASTERISER);
