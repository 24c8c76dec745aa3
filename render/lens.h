/* How the stage falls on a picture. */
#pragma once

#include "proto/base/geometry.h"

struct lens {
    vec2 size;   /* of the picture */
    float zoom;  /* its pixels for each of the stage's */
    vec2 origin; /* the point of the stage at its top left */
};

static inline vec2 lens_place(const struct lens *lens, vec2 on_stage)
{
    return vec2_scale(vec2_sub(on_stage, lens->origin), lens->zoom);
}

static inline struct rect lens_place_rect(const struct lens *lens, struct rect on_stage)
{
    vec2 corner = lens_place(lens, rect_at(on_stage, 0, 0));
    return (struct rect){corner.x, corner.y, on_stage.width * lens->zoom, on_stage.height * lens->zoom};
}

/* On whole pixels, so that a picture at rest is as sharp as it can be. */
static inline struct rect lens_place_sharply(const struct lens *lens, struct rect on_stage)
{
    struct rect r = lens_place_rect(lens, on_stage);
    return (struct rect){roundf(r.x), roundf(r.y), greater(roundf(r.width), 1), greater(roundf(r.height), 1)};
}
