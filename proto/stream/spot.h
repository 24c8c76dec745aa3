/* What a style makes of one point, as docs/stream.md defines it. Whatever draws on the processor reads styles
 * through this: the renderer from a motion, and the console's sketch from the engine's own points. */
#pragma once

#include "proto/stream/motion.h"

/* A point's columns at one instant, in the stage's pixels. */
struct pose {
    vec2 at_px, velocity_px_s;
    struct color tint; /* its alpha is the level */
    float size, angle, frame;
};

struct spot {
    vec2 at, velocity_px_s, from_home_px;
    float stir, scale, angle, frame;
    struct color color;
};

static inline float column_or_one(const struct column *column, size_t i, float lag, float units)
{
    return column->value ? column_at(column, i, lag) / units : 1;
}

/* `lag` is the share of a tick before the last frame. */
static inline struct pose motion_pose(const struct motion *motion, size_t i, float lag, float jump_px)
{
    vec2 step = vec2_scale((vec2){(float)(int32_t)motion->x.step[i], (float)(int32_t)motion->y.step[i]},
                           1.0f / UNITS_PER_PX);
    if (jump_px > 0 && vec2_dot(step, step) > jump_px * jump_px)
        step = (vec2){0, 0};
    vec2 latest =
        vec2_scale((vec2){column_at(&motion->x, i, 0), column_at(&motion->y, i, 0)}, 1.0f / UNITS_PER_PX);
    struct pose pose = {vec2_add_scaled(latest, step, -lag), vec2_scale(step, TICKS_PER_SECOND), COLOR_WHITE,
                        greater(column_or_one(&motion->size, i, lag, UNITS_PER_SCALE), 0)};
    if (motion->level.value)
        pose.tint.a = clamp(column_at(&motion->level, i, lag) / UNITS_PER_LEVEL, 0, 1);
    if (motion->red.value || motion->green.value || motion->blue.value) {
        pose.tint.r = clamp(column_or_one(&motion->red, i, lag, UNITS_PER_LEVEL), 0, 1);
        pose.tint.g = clamp(column_or_one(&motion->green, i, lag, UNITS_PER_LEVEL), 0, 1);
        pose.tint.b = clamp(column_or_one(&motion->blue, i, lag, UNITS_PER_LEVEL), 0, 1);
    }
    if (motion->angle.value) {
        /* By the shorter way round, so that an angle may wrap. */
        float turns = (float)(int32_t)motion->angle.step[i] / UNITS_PER_TURN;
        pose.angle = column_at(&motion->angle, i, 0) / UNITS_PER_TURN - lag * (turns - roundf(turns));
    }
    if (motion->frame.value)
        pose.frame = column_at(&motion->frame, i, 0);
    return pose;
}

/* They tell nothing of velocity. */
static inline struct pose points_pose(const struct points *points, size_t i)
{
    return (struct pose){{points->x[i], points->y[i]},
                         {0, 0},
                         {points->red ? points->red[i] : 1, points->green ? points->green[i] : 1,
                          points->blue ? points->blue[i] : 1, points->level ? points->level[i] : 1},
                         points->size ? points->size[i] : 1,
                         points->angle ? points->angle[i] : 0,
                         points->frame ? points->frame[i] : 0};
}

static inline struct spot spot_of(const struct batch *batch, size_t i, struct pose pose)
{
    const struct style *style = &batch->style;
    struct spot spot = {pose.at_px, pose.velocity_px_s,
                        .scale = pose.size * (batch->scale ? batch->scale[i] : 1), .angle = pose.angle,
                        .frame = pose.frame};
    if (batch->home_x)
        spot.from_home_px = vec2_sub(spot.at, (vec2){batch->home_x[i], batch->home_y[i]});
    if (style->stir_speed_px_s > 0)
        spot.stir += vec2_length(spot.velocity_px_s) / style->stir_speed_px_s;
    if (style->stir_distance_px > 0)
        spot.stir += vec2_length(spot.from_home_px) / style->stir_distance_px;
    spot.stir = lesser(spot.stir, 1);

    spot.color = palette_at(&style->ramp, spot.stir);
    if (batch->color)
        spot.color = color_multiply(spot.color, color_unpack(batch->color[i]));
    spot.color = color_multiply(spot.color, pose.tint);
    return spot;
}

/* What a field looks like where it has this value and slope. */
struct ground {
    float share, shade; /* its place on the ramp, and what that colour is multiplied by */
    vec2 bend_px;
};

static inline struct ground ground_at(const struct relief *relief, float value, vec2 slope)
{
    float light = 0.6f * slope.x + 0.8f * slope.y;
    float sheen = relief->sheen * light;
    return (struct ground){clamp(relief->base + relief->gain * value + sheen / (1 + 2 * fabsf(sheen)), 0, 1),
                           clamp(1 + relief->shading * light, 0.5f, 1.5f),
                           {clamp(relief->bend_px * slope.x, -MAX_BEND_PX, MAX_BEND_PX),
                            clamp(relief->bend_px * slope.y, -MAX_BEND_PX, MAX_BEND_PX)}};
}

/* What a sprite's size is multiplied by. */
static inline float spot_growth(const struct style *style, const struct spot *spot)
{
    return spot->scale * greater(1 + style->swell * sqrtf(spot->stir), 0);
}

/* The part of its image that BRUSH_IMAGE shows there, in shares. Frames past the last go round again. */
static inline struct rect spot_frame(const struct style *style, const struct spot *spot)
{
    if (style->frames_across <= 1 && style->frames_down <= 1)
        return (struct rect){0, 0, 1, 1};
    uint64_t across = style->frames_across ? style->frames_across : 1;
    uint64_t down = style->frames_down ? style->frames_down : 1;
    uint64_t frame = (uint64_t)greater(spot->frame, 0);
    uint64_t row = frame / across % down;
    return (struct rect){(float)(frame % across) / (float)across, (float)row / (float)down, 1 / (float)across,
                         1 / (float)down};
}
