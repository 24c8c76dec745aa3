/* Pixels into a PNG or JPEG file. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/bytes.h"
#include "proto/base/error.h"

bool image_save_png(const struct bitmap *picture, const char *path, struct error *error);
/* Each appends it. */
void image_write_png(const struct bitmap *picture, struct buffer *out);
void image_write_jpeg(const struct bitmap *picture, int quality, struct buffer *out);
