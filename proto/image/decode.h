/* PNG and JPEG files into pixels. The daemon and the renderer share this, so both refuse the same files, and
 * do so by the header, before taking any memory. */
#pragma once

#include "proto/base/error.h"
#include "proto/image/original.h"
#include "proto/stream/frame.h"

/* Reads the image's data, and sets its size and orientation. The pixels are upright and in sRGB. The caller
 * frees them; after a failure there are none. */
bool image_decode_file(struct image *image, struct bitmap *pixels, struct error *error);
/* The same, halved until no side is longer than `max_side_px`. Objects are placed by it, so it has the file's
 * own numbers, which no library's rounding of colours can change. */
bool image_decode_preview(struct image *image, int max_side_px, struct bitmap *pixels, struct error *error);

bool image_is_png_or_jpeg(const struct image *image);
/* Whether a camera might have made one of this size. */
bool image_is_within_reason(unsigned width, unsigned height, struct error *error);

/* Takes what is too large to send, or in CMYK, too. */
bool image_decode_original(struct image *image, struct original *original, struct error *error);
