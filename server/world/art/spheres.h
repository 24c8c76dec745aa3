/* Round things, lit from the upper left. Each fills its square bitmap but for a pixel's margin. */
#pragma once

#include "server/world/pictures.h"

/* A pearl in shades of grey, to be tinted. */
struct bitmap spheres_paint_pearl(const struct recipe *recipe);
/* The white of an eye. */
struct bitmap spheres_paint_sclera(const struct recipe *recipe);
/* The palette runs from the pupil outwards. */
struct bitmap spheres_paint_iris(const struct recipe *recipe);
/* A white hairline ring round a faint hollow. */
struct bitmap spheres_paint_ring(const struct recipe *recipe);
