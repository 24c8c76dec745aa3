/* The picture that tiles show when they are given none: flowing layers of cut paper, each shading the next.
 */
#pragma once

#include "proto/base/bitmap.h"

/* The bitmap has the proportions of `size_px`, and no more pixels than a 1080p screen. */
struct bitmap strata_paint(vec2 size_px, const struct palette *palette, uint64_t seed);
