#include "render/media/hdr.h"

#include "proto/base/memory.h"

#include <lcms2.h>
#include <stdlib.h>

/* Paper is this bright in HDR, by ITU-R BT.2408. Light above the knee's share of that is rolled off. */
static const float WHITE_NITS = 203, KNEE = 0.6f;

struct hdr {
    cmsHTRANSFORM transform;
};

/* These two are from ITU-R BT.2100, with HLG on a display of 1,000 nits. */
static float nits_of_hlg(float signal)
{
    float scene = signal <= 0.5f ? signal * signal / 3
                                 : (expf((signal - 0.55991073f) / 0.17883277f) + 0.28466892f) / 12;
    return 1000 * powf(scene, 1.2f);
}

static float nits_of_pq(float signal)
{
    float root = powf(signal, 1 / 78.84375f);
    return 10000 * powf(fmaxf(root - 0.8359375f, 0) / (18.8515625f - 18.6875f * root), 1 / 0.1593017578125f);
}

static float rolled_off(float light)
{
    return light < KNEE ? light : 1 - (1 - KNEE) * expf((KNEE - light) / (1 - KNEE));
}

struct hdr *hdr_create(bool is_hlg)
{
    cmsUInt16Number light[256];
    for (int i = 0; i < 256; i++)
        light[i] = (cmsUInt16Number)(65535 * rolled_off((is_hlg ? nits_of_hlg : nits_of_pq)((float)i / 255) /
                                                        WHITE_NITS));
    cmsToneCurve *curve = cmsBuildTabulatedToneCurve16(NULL, COUNT_OF(light), light);
    cmsHPROFILE from =
        cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.3290, 1},
                            &(cmsCIExyYTRIPLE){{0.708, 0.292, 1}, {0.170, 0.797, 1}, {0.131, 0.046, 1}},
                            (cmsToneCurve *[]){curve, curve, curve});
    cmsHPROFILE to = cmsCreate_sRGBProfile();
    struct hdr *hdr = memory_zeroed(1, sizeof *hdr);
    hdr->transform = cmsCreateTransform(from, TYPE_RGBA_8, to, TYPE_RGBA_8, INTENT_RELATIVE_COLORIMETRIC, 0);
    cmsCloseProfile(from);
    cmsCloseProfile(to);
    cmsFreeToneCurve(curve);
    return hdr;
}

void hdr_to_srgb(const struct hdr *hdr, const struct bitmap *picture)
{
    cmsDoTransform(hdr->transform, picture->pixels, picture->pixels,
                   (cmsUInt32Number)(bitmap_size(picture) / 4));
}

void hdr_destroy(struct hdr *hdr)
{
    if (hdr)
        cmsDeleteTransform(hdr->transform);
    free(hdr);
}
