/* How large people look at each height of the picture, learned from those who are seen whole and alone. */
#pragma once

#include "proto/base/geometry.h"

/* A zeroed one knows nothing. */
struct stature {
    float weight, row, height, row_variance, covariance; /* running moments */
    float slimness;                                      /* width over height */
    float scatter;                                       /* how far heights stray from the line, as a share */
};

static inline float stature_height(const struct stature *s, float row)
{
    return greater(s->height + (row - s->row) * clamp(s->covariance / (s->row_variance + 20), -0.05f, 0.8f),
                   6);
}

/* Close to a camera, sizes follow no such rule. */
static inline bool stature_is_known(const struct stature *s)
{
    return s->weight > 1.5f && s->scatter < 0.2f;
}

static inline vec2 stature_size(const struct stature *s, float row)
{
    return vec2_scale((vec2){s->slimness, 1}, stature_height(s, row));
}

/* `seconds` is how long the sight stands for. A pair or a fragment must not count for much. */
static inline void stature_learn(struct stature *s, float row, vec2 size, float seconds)
{
    float expected = s->weight > 0 ? stature_height(s, row) : size.y;
    float height = stature_is_known(s) ? clamp(size.y, 0.85f * expected, 1.15f * expected) : size.y;
    s->weight = lesser(s->weight + seconds, 120);
    float share = seconds / s->weight;
    s->scatter = lerp(s->scatter, lesser(fabsf(size.y / expected - 1), 0.5f), greater(share, seconds / 10));
    s->slimness += share * (share == 1 ? size.x / size.y : clamp(size.x / size.y - s->slimness, -0.1f, 0.1f));
    s->row_variance = (1 - share) * (s->row_variance + share * (row - s->row) * (row - s->row));
    s->covariance = (1 - share) * (s->covariance + share * (row - s->row) * (height - s->height));
    s->row = lerp(s->row, row, share);
    s->height = lerp(s->height, height, share);
}
