/* The picture that tiles show when they are given none: flowing layers of cut paper, each shading the next.
 */
#pragma once

#include "server/world/pictures.h"

/* The bitmap has the proportions of the recipe's size, and no more pixels than a 1080p screen. */
struct bitmap strata_paint(const struct recipe *recipe);
