/* What makes pixels. It is handed whole batches, as the stream has them, so it is free in how it draws them;
 * docs/stream.md says how they must look, and render/cpu is the reference. It serves one decoder for life.
 *
 *     begin, then for each sheet: open_sheet, draw..., close_sheet; draw..., shade, draw..., end, present */
#pragma once

#include "proto/base/homography.h"
#include "proto/base/text.h"
#include "proto/stream/motion.h"
#include "proto/stream/reply.h"
#include "proto/stream/shader.h"
#include "render/lens.h"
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

static inline struct lens lens_on(const struct mounting *mounting, struct rect region)
{
    vec2 size = {(float)mounting->width, (float)mounting->height};
    /* By the longer side: rounding the shorter to whole pixels can change it by much, on a thin stage. */
    return (struct lens){
        size, greater(size.x, size.y) / greater(region.width, region.height), {region.x, region.y}};
}

/* Sprites are drawn in one of these or in several. sprites.glsl has the same numbers. */
enum pass { PASS_ALL, PASS_CALM, PASS_STIRRED, PASS_GLINTS, PASS_FLARES };

/* The stir below which a sprite counts as calm. */
static const float CALM_STIR = 0.08f;

/* One batch at one instant. It has passed batch_can_be_drawn(). */
struct drawing {
    const struct batch *batch;
    const struct motion *motion;
    struct texture_chain *image; /* NULL unless its brush has one */
    struct lens lens;
    float lag;         /* the instant is this share of a tick before the motion's latest */
    uint64_t identity; /* the same for as long as all but its style and motion is; 0 if it comes only once */
    uint64_t revision; /* of the motion */
};

/* A batch that is a shader. Its motion is that of the visitors. */
struct shader_drawing {
    struct drawing drawing;
    const struct image *asset;                       /* NULL until it has arrived */
    struct texture_chain *images[SHADER_MAX_IMAGES]; /* each optional */
    int64_t tick;
};

/* What cannot be drawn as the show asks. */
struct remarks {
    struct remark items[MAX_REMARKS];
    size_t count;
};

static inline void remarks_add(struct remarks *remarks, bool is_fault, const char *text)
{
    if (remarks->count == MAX_REMARKS)
        return;
    remarks->items[remarks->count].is_fault = is_fault;
    text_copy(remarks->items[remarks->count++].text, MAX_REMARK_BYTES, text);
}

struct backend {
    const char *name;
    bool is_emulated; /* it is OpenGL, but on the processor */
    bool is_lost;     /* its device has been reset, and it can only be destroyed */

    /* Starts a black picture. */
    void (*begin)(struct backend *backend, struct mounting mounting);
    /* What is drawn between these two is laid over the picture as one. `area` is the sheet's place on the
     * picture, in whole pixels, and reaches beyond it where something takes its colour from there. */
    void (*open_sheet)(struct backend *backend, struct color background, float opacity, struct rect area);
    void (*close_sheet)(struct backend *backend);
    void (*draw)(struct backend *backend, const struct drawing *drawing);
    /* Darkens what a screen's blends, covers and optional mask hide. */
    void (*shade)(struct backend *backend, const struct lens *lens, const struct screen *screen,
                  struct texture_chain *mask);
    /* Puts the picture in its place. With no window, it returns only once all has been drawn. */
    void (*end)(struct backend *backend);
    void (*present)(struct backend *backend);
    /* Returns a copy of every `step`th pixel of that place. */
    struct bitmap (*capture)(struct backend *backend, int step);
    void (*destroy)(struct backend *backend);

    /* Both NULL if it has no shaders. The first gets the stock's ready, and adds what is wrong with any. */
    void (*prepare_shaders)(struct backend *backend, const struct stock *stock, struct remarks *remarks);
    void (*run_shader)(struct backend *backend, const struct shader_drawing *drawing);
};
