/* A log seen from above: everybody's path, over a heat map of where they spent their time. As on the stage, x
 * runs to the right and y down. */
#pragma once

#include "proto/base/bitmap.h"
#include "tools/analysis/summary.h"

/* The summary is of the same samples. The caller frees the bitmap. */
struct bitmap picture_draw(struct samples *samples, const struct summary *summary);
