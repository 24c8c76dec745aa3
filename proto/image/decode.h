/* PNG and JPEG files into pixels. The daemon and the renderer share this, so both refuse the same files, and
 * do so by the header, before taking any memory. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/error.h"
#include "proto/stream/frame.h"

/* Reads the image's data, and sets its size and orientation. The pixels are upright, and halved until no side
 * is longer than `max_side_px`. The caller frees them; after a failure there are none. */
bool image_decode_file(struct image *image, int max_side_px, struct bitmap *pixels, struct error *error);

bool image_is_png_or_jpeg(const struct image *image);
/* Whether a camera might have made one of this size. */
bool image_is_within_reason(unsigned width, unsigned height, struct error *error);

/* A picture as a designer sent it: upright, but of any size and in its own colours. The caller frees its
 * pixels and its profile. */
struct original {
    struct bitmap pixels;
    bool is_ink;      /* its four channels are CMYK, with 255 for none */
    uint8_t *profile; /* optional: ICC */
    unsigned profile_size;
};

/* `original` starts zeroed. */
bool image_decode_original(struct image *image, struct original *original, struct error *error);
