#include "proto/image/original.h"

#include <lcms2.h>
#include <stdlib.h>

/* Returns false if it has no profile that fits its channels. */
static bool follow_profile(const struct original *original)
{
    const struct bitmap *pixels = &original->pixels;
    cmsHPROFILE from =
        original->profile ? cmsOpenProfileFromMem(original->profile, original->profile_size) : NULL;
    if (!from)
        return false;
    cmsHPROFILE to = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        cmsCreateTransform(from, original->is_ink ? TYPE_CMYK_8_REV : TYPE_RGBA_8, to, TYPE_RGBA_8,
                           INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION);
    if (transform) {
        cmsDoTransform(transform, pixels->pixels, pixels->pixels, (cmsUInt32Number)(bitmap_size(pixels) / 4));
        cmsDeleteTransform(transform);
    }
    cmsCloseProfile(from);
    cmsCloseProfile(to);
    return transform != NULL;
}

struct bitmap original_to_srgb(struct original original)
{
    bool is_followed = follow_profile(&original);
    const struct bitmap *pixels = &original.pixels;
    for (uint8_t *pixel = pixels->pixels; original.is_ink && pixel < pixels->pixels + bitmap_size(pixels);
         pixel += 4) {
        for (int channel = 0; channel < 3 && !is_followed; channel++)
            pixel[channel] = (uint8_t)(pixel[channel] * pixel[3] / 255);
        pixel[3] = 255;
    }
    free(original.profile);
    return original.pixels;
}
