/* What makes pixels. It is handed whole batches, as the stream has them, so it is free in how it draws them;
 * docs/stream.md says how they must look, and render/cpu is the reference.
 *
 *     begin, then for each sheet: open_sheet, draw..., close_sheet; draw..., shade, draw..., end, present */
#pragma once

#include "proto/base/homography.h"
#include "proto/stream/motion.h"
#include "render/media/textures.h"

#include <SDL.h>

/* Where a picture goes in the window. */
struct mounting {
    SDL_Rect place;
    /* Unless it is warped, the picture has the size of its place. */
    bool is_warped;
    int width, height;
    struct homography to_place, from_place; /* between the pixels of the two */
};

static inline struct mounting mounting_plain(SDL_Rect place)
{
    return (struct mounting){place, false, place.w, place.h};
}

/* How the stage falls on the picture. */
struct lens {
    vec2 size;   /* of the picture */
    float zoom;  /* its pixels for each of the stage's */
    vec2 origin; /* the point of the stage at its top left */
};

static inline struct lens lens_on(const struct mounting *mounting, struct rect region)
{
    vec2 size = {(float)mounting->width, (float)mounting->height};
    /* By the longer side: rounding the shorter to whole pixels can change it by much, on a thin stage. */
    return (struct lens){
        size, greater(size.x, size.y) / greater(region.width, region.height), {region.x, region.y}};
}

static inline vec2 lens_place(const struct lens *lens, vec2 on_stage)
{
    return vec2_scale(vec2_sub(on_stage, lens->origin), lens->zoom);
}

/* One batch at one instant. It has passed batch_can_be_drawn(). */
struct drawing {
    const struct batch *batch;
    const struct motion *motion;
    struct texture_chain *image; /* NULL unless its brush has one */
    struct lens lens;
    float lag; /* the instant is this share of a tick before the motion's latest */
};

struct backend {
    const char *name;

    /* Starts a black picture. */
    void (*begin)(struct backend *backend, struct mounting mounting);
    /* What is drawn between these two is laid over the picture as one. */
    void (*open_sheet)(struct backend *backend, struct color background, float opacity);
    void (*close_sheet)(struct backend *backend);
    void (*draw)(struct backend *backend, const struct drawing *drawing);
    /* Darkens what a screen's blends, covers and optional mask hide. */
    void (*shade)(struct backend *backend, const struct lens *lens, const struct screen *screen,
                  struct texture_chain *mask);
    /* Puts the picture in its place. */
    void (*end)(struct backend *backend);
    /* Returns a copy of that place. Call it before `present`. */
    struct bitmap (*capture)(struct backend *backend);
    void (*present)(struct backend *backend);
    /* The device has lost its textures. */
    void (*reset)(struct backend *backend);
    void (*destroy)(struct backend *backend);
};
