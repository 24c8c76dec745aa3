/* A picture as a designer sent it: upright, but of any size and in its own colours. */
#pragma once

#include "proto/base/bitmap.h"

struct original {
    struct bitmap pixels;
    bool is_ink;      /* its four channels are CMYK, with 255 for none */
    uint8_t *profile; /* optional: ICC */
    unsigned profile_size;
};

/* Frees the profile, and returns the pixels. Without a profile that fits them, they are taken to be sRGB. */
struct bitmap original_to_srgb(struct original original);
