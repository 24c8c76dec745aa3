/* The stock's images, ready to draw. They are prepared on another thread, ahead of need, and no larger than
 * the picture can use. Whoever draws gets the best that there is so far, and asking is what orders better. */
#pragma once

#include "proto/stream/stock.h"
#include "render/media/levels.h"

enum { MAX_EXACT_SIZES = 4 };

/* One image. For pixels that come from no stock, set one level and zero the rest. */
struct texture_chain {
    struct levels levels;
    vec2 proportions;
    float greatest_width_px; /* that has been asked for */
    struct exact_size {
        int width, height;      /* 0 for a free place */
        struct texture texture; /* without pixels while it is on order */
        bool was_used;
    } exact[MAX_EXACT_SIZES];

    struct textures *owner;
    struct stocked *asset;
    bool is_prepared, was_used, is_foreseen;
    struct texture_chain *next;
};

/* A zeroed cache is empty, and prepares each image in full when it is asked for. It must not move. */
struct textures {
    bool works_ahead;
    const struct stock *stock;
    struct texture_chain *first;
    struct preparation *job;
};

/* Call before each picture, with the size that the whole stage has there. What was handed out for the last
 * one is no longer valid. The stock must last until the picture is drawn. */
void textures_follow(struct textures *textures, const struct stock *stock, vec2 stage_px);
/* NULL until it has arrived and is ready, or if it cannot be decoded. One that has left the stock is there
 * for as long as every picture asks for it. */
struct texture_chain *textures_get(struct textures *textures, uint64_t id);
void textures_free(struct textures *textures);

/* The level that best suits the whole image being drawn so wide. */
const struct texture *texture_near(struct texture_chain *chain, float width_px);
/* The image at exactly this size, or the nearest level if that is huge or not ready. */
const struct texture *texture_exact(struct texture_chain *chain, vec2 size_px);
