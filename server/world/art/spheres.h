/* Round things, lit from the upper left. Each fills its square bitmap but for a pixel's margin. */
#pragma once

#include "proto/base/bitmap.h"

/* A pearl in shades of grey, to be tinted. */
struct bitmap spheres_paint_pearl(void);
/* The white of an eye. */
struct bitmap spheres_paint_sclera(void);
/* The palette runs from the pupil outwards. */
struct bitmap spheres_paint_iris(const struct palette *palette, uint64_t seed);
/* A white hairline ring round a faint hollow. */
struct bitmap spheres_paint_ring(void);
