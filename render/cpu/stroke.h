/* One batch as it looks at one instant on one canvas, and the queues that carry its shapes there. */
#pragma once

#include "proto/stream/spot.h"
#include "render/backend.h"
#include "render/cpu/canvas.h"

enum { QUEUE_QUADS = 1024 };

struct stroke {
    struct canvas canvas;
    struct lens lens;
    float lag;
    const struct batch *batch;
    const struct motion *motion;
    const struct texture *texture;
    struct texture_chain *image; /* for other sizes of the texture of BRUSH_IMAGE */
    struct rect picture;         /* where the texture of BRUSH_PIECE lies on the canvas */
};

static inline vec2 stroke_place(const struct stroke *stroke, vec2 on_stage)
{
    return lens_place(&stroke->lens, on_stage);
}

/* The size of the image that suits one of its frames being drawn so wide. */
static inline const struct texture *stroke_texture(const struct stroke *stroke, float width_px)
{
    return texture_near(stroke->image, width_px * greater((float)stroke->batch->style.frames_across, 1));
}

/* Its place is on the canvas. */
__attribute__((always_inline)) static inline struct spot stroke_spot(const struct stroke *stroke, size_t i)
{
    struct spot spot =
        spot_of(stroke->batch, i, motion_pose(stroke->motion, i, stroke->lag, stroke->batch->style.jump_px));
    spot.at = stroke_place(stroke, spot.at);
    return spot;
}

struct quad_queue {
    struct canvas canvas;
    struct paint paint;
    size_t count;
    struct quad quads[QUEUE_QUADS];
};

static inline void quad_queue_start(struct quad_queue *queue, struct canvas canvas, struct paint paint)
{
    queue->canvas = canvas;
    queue->paint = paint;
    queue->count = 0;
}

static inline void quad_queue_flush(struct quad_queue *queue)
{
    if (queue->count > 0)
        canvas_quads(queue->canvas, queue->paint, queue->quads, queue->count);
    queue->count = 0;
}

static inline void quad_queue_add(struct quad_queue *queue, struct quad quad)
{
    /* What lies on another screen is left out early. */
    vec2 half = {(float)queue->canvas.raster->width / 2, (float)queue->canvas.raster->height / 2};
    if (quad.color.a < 0.002f ||
        fabsf(quad.centre.x - half.x) > half.x + 2 + 2 * (fabsf(quad.right.x) + fabsf(quad.down.x)) ||
        fabsf(quad.centre.y - half.y) > half.y + 2 + 2 * (fabsf(quad.right.y) + fabsf(quad.down.y)))
        return;
    queue->quads[queue->count++] = quad;
    if (queue->count == QUEUE_QUADS)
        quad_queue_flush(queue);
}

/* An upright quad that shows the whole texture. */
static inline struct quad quad_upright(vec2 centre, vec2 half_size, struct color color)
{
    return (struct quad){centre, {half_size.x, 0}, {0, half_size.y}, {0, 0, 1, 1}, color};
}

/* In sprites.c, lines.c and field.c. */
void paint_sprites(const struct stroke *stroke);
void paint_panels(const struct stroke *stroke);
void paint_strips(const struct stroke *stroke);
void paint_fills(const struct stroke *stroke);
void paint_field(const struct stroke *stroke);
