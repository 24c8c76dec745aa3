/* A log seen from above: everybody's path, over a heat map of where they spent their time. As on the stage, x
 * runs to the right and y down. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/error.h"
#include "tools/logs/paths.h"

/* The paths are finished, and not empty. The caller frees the bitmap. */
struct bitmap picture_draw(const struct paths *paths);

bool picture_save(const struct bitmap *picture, const char *path, struct error *error);
