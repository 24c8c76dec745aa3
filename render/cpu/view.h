/* One batch as it looks at one instant on one canvas, and the queues that carry its shapes there. */
#pragma once

#include "proto/limits.h"
#include "proto/stream/motion.h"
#include "render/cpu/canvas.h"
#include "render/media/textures.h"

enum { QUEUE_QUADS = 1024 };

struct view {
    struct canvas *canvas;
    float zoom;  /* canvas pixels for each of the stage's */
    vec2 origin; /* the point of the stage at the canvas's top left */
    float lag;   /* the instant is this share of a tick before the last frame */
    const struct batch *batch;
    const struct motion *motion;
    const struct texture *texture;
    struct textures *textures; /* with `image`, for other sizes of the texture of BRUSH_IMAGE */
    const struct image *image;
    struct rect picture; /* where the texture of BRUSH_PIECE lies on the canvas */
};

/* A view of a region, with no batch yet. */
static inline struct view view_of(struct canvas *canvas, struct rect region, float lag)
{
    /* By the longer side: rounding the shorter to whole pixels can change it by much, on a thin stage. */
    float zoom = greater((float)canvas->width, (float)canvas->height) / greater(region.width, region.height);
    return (struct view){canvas, zoom, {region.x, region.y}, lag};
}

static inline vec2 view_place(const struct view *view, vec2 on_stage)
{
    return vec2_scale(vec2_sub(on_stage, view->origin), view->zoom);
}

/* One point of the batch. */
struct spot {
    vec2 at;            /* on the canvas */
    vec2 velocity_px_s; /* on the stage */
    vec2 from_home_px;  /* on the stage */
    float stir;
    float scale;
    struct color color;
};

static inline struct spot view_spot(const struct view *view, size_t i)
{
    const struct batch *batch = view->batch;
    const struct style *style = &batch->style;
    const struct motion *motion = view->motion;
    vec2 step = vec2_scale((vec2){(float)(int32_t)motion->x.step[i], (float)(int32_t)motion->y.step[i]},
                           1.0f / UNITS_PER_PX);
    if (style->jump_px > 0 && vec2_dot(step, step) > style->jump_px * style->jump_px)
        step = (vec2){0, 0};
    vec2 latest =
        vec2_scale((vec2){column_at(&motion->x, i, 0), column_at(&motion->y, i, 0)}, 1.0f / UNITS_PER_PX);
    vec2 at = vec2_add_scaled(latest, step, -view->lag);

    struct spot spot = {.at = view_place(view, at),
                        .velocity_px_s = vec2_scale(step, TICKS_PER_SECOND),
                        .scale = batch->scale ? batch->scale[i] : 1};
    if (batch->home_x)
        spot.from_home_px = vec2_sub(at, (vec2){batch->home_x[i], batch->home_y[i]});
    if (style->stir_speed_px_s > 0)
        spot.stir += vec2_length(spot.velocity_px_s) / style->stir_speed_px_s;
    if (style->stir_distance_px > 0)
        spot.stir += vec2_length(spot.from_home_px) / style->stir_distance_px;
    spot.stir = lesser(spot.stir, 1);

    spot.color = palette_at(&style->ramp, spot.stir);
    if (batch->color)
        spot.color = color_multiply(spot.color, color_unpack(batch->color[i]));
    if (motion->level.value)
        spot.color.a *= clamp(column_at(&motion->level, i, view->lag) / UNITS_PER_LEVEL, 0, 1);
    return spot;
}

struct quad_queue {
    struct canvas *canvas;
    struct paint paint;
    size_t count;
    struct quad quads[QUEUE_QUADS];
};

static inline void quad_queue_start(struct quad_queue *queue, struct canvas *canvas, struct paint paint)
{
    queue->canvas = canvas;
    queue->paint = paint;
    queue->count = 0;
}

static inline void quad_queue_flush(struct quad_queue *queue)
{
    if (queue->count > 0)
        queue->canvas->quads(queue->canvas, queue->paint, queue->quads, queue->count);
    queue->count = 0;
}

static inline void quad_queue_add(struct quad_queue *queue, struct quad quad)
{
    /* What lies on another screen is left out early. */
    vec2 half = {(float)queue->canvas->width / 2, (float)queue->canvas->height / 2};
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

static inline void quad_queue_add_line(struct quad_queue *queue, vec2 from, vec2 to, float width,
                                       struct color color)
{
    vec2 half = vec2_scale(vec2_sub(to, from), 0.5f);
    vec2 across = vec2_scale(vec2_perpendicular(vec2_unit(half)), width / 2);
    quad_queue_add(queue, (struct quad){vec2_add(from, half), half, across, {0, 0, 1, 1}, color});
}

static inline void quad_queue_add_ring(struct quad_queue *queue, vec2 centre, float radius, float width,
                                       struct color color)
{
    const int segments = 96;
    vec2 from = {centre.x + radius, centre.y};
    for (int i = 1; i <= segments; i++) {
        float angle = TAU * (float)i / (float)segments;
        vec2 to = vec2_add_scaled(centre, (vec2){cosf(angle), sinf(angle)}, radius);
        quad_queue_add_line(queue, from, to, width, color);
        from = to;
    }
}

/* In sprites.c and lines.c. */
void paint_sprites(const struct view *view);
void paint_panels(const struct view *view);
void paint_strips(const struct view *view);
void paint_fills(const struct view *view);
