/* Pixels into a PNG file. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/error.h"

bool image_save_png(const struct bitmap *picture, const char *path, struct error *error);
