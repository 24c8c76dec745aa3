/* Points that a layer draws: those that it moves in each step, and the size and colour that each keeps. */
#pragma once

#include "server/world/layer.h"

struct marks {
    uint32_t count;
    float *x, *y, *level;
    float *scale;
    uint32_t *color;
};

/* They start opaque and white, at scale 1, in the middle of the layer's region. */
struct marks marks_make(struct layer *layer, size_t count);
/* Saves or restores what moves. */
void marks_archive(const struct marks *marks, struct archive *archive);

static inline void marks_move(const struct marks *marks, size_t i, vec2 at)
{
    marks->x[i] = at.x;
    marks->y[i] = at.y;
}

static inline vec2 marks_at(const struct marks *marks, size_t i)
{
    return (vec2){marks->x[i], marks->y[i]};
}

static inline struct points marks_points(const struct marks *marks)
{
    return (struct points){marks->count, marks->x, marks->y, marks->level};
}

static inline struct batch marks_batch(const struct marks *marks, struct style style)
{
    return (struct batch){style, marks_points(marks), .scale = marks->scale, .color = marks->color};
}

/* A ramp of one colour. */
static inline struct palette tint(struct color color)
{
    return (struct palette){{color}, 1};
}

static inline struct palette faint(float opacity)
{
    return tint(color_fade(COLOR_WHITE, opacity));
}

/* A batch of marks whose scale is their diameter in pixels, drawn `growth` times as large. */
static inline struct batch marks_glow(const struct marks *marks, float growth, float opacity)
{
    return marks_batch(marks, (struct style){.brush = BRUSH_GLOW,
                                             .blend = BLEND_ADD,
                                             .size_px = {growth, growth},
                                             .ramp = faint(opacity)});
}

/* Some of a batch of marks. */
struct batch batch_part(struct batch batch, size_t first, size_t count);
