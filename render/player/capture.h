/* Pictures to files. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/error.h"

/* Centres a picture on black. It takes over `picture`, and returns one of the given size. */
struct bitmap capture_letterbox(struct bitmap picture, int width, int height);

bool capture_save_png(const struct bitmap *picture, const char *path, struct error *error);
