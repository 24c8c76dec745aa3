/* PNG and JPEG files into pixels. The daemon and the renderer share this, so both refuse the same files, and
 * do so by the header, before taking any memory. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/error.h"
#include "proto/stream/frame.h"

/* Reads the image's data, and sets its size and orientation. The pixels are upright, and halved until no side
 * is longer than `max_side_px`. The caller frees them; after a failure there are none. */
bool image_decode_file(struct image *image, int max_side_px, struct bitmap *pixels, struct error *error);
