/* From a tracker's samples, at any rate, to steady motion at sixty ticks a second. */
#pragma once

#include "proto/base/geometry.h"
#include "proto/limits.h"

/* The 1 Euro filter of Casiez, Roussel and Vogel: a low-pass whose cutoff rises with speed. Set `value` to
 * the first sample, and zero the speed. */
struct one_euro {
    vec2 value, speed;
};

static inline float low_pass_share(float cutoff_hz, float interval_s)
{
    return 1 / (1 + 1 / (TAU * cutoff_hz * interval_s));
}

static inline vec2 one_euro_step(struct one_euro *filter, vec2 sample, float interval_s, float min_cutoff_hz,
                                 float beta)
{
    const float speed_cutoff_hz = 1;
    vec2 speed = vec2_scale(vec2_sub(sample, filter->value), 1 / interval_s);
    filter->speed = vec2_lerp(filter->speed, speed, low_pass_share(speed_cutoff_hz, interval_s));
    filter->value = vec2_lerp(filter->value, sample,
                              low_pass_share(min_cutoff_hz + beta * vec2_length(filter->speed), interval_s));
    return filter->value;
}

/* A point moves to each new sample over a little more than the usual time between two, so that a slow or
 * uneven tracker neither steps nor stalls. */
struct glide {
    vec2 from, to;
    int64_t sample_us;
    float interval_s; /* 0 until there have been two samples */
};

static inline struct glide glide_start(vec2 at, int64_t now_us)
{
    return (struct glide){at, at, now_us};
}

/* Past its sample it carries on for up to `overrun_s`. */
static inline vec2 glide_at(const struct glide *glide, int64_t now_us, float overrun_s)
{

    float duration_s = greater(1.25f * glide->interval_s, TICK_S / 4);
    if (glide->interval_s == 0)
        return glide->to;
    float elapsed_s = clamp((float)(now_us - glide->sample_us) / US_PER_SECOND, 0, duration_s + overrun_s);
    float share = elapsed_s / duration_s;
    return share >= 1 && overrun_s == 0 ? glide->to : vec2_lerp(glide->from, glide->to, share);
}

static inline void glide_aim(struct glide *glide, vec2 sample, int64_t now_us, float overrun_s)
{
    /* A longer gap is a pause, not the tracker's rate. */
    const float longest_interval_s = 0.55f;
    float gap_s = greater((float)(now_us - glide->sample_us) / US_PER_SECOND, 0);
    float interval_s = glide->interval_s;
    if (gap_s < longest_interval_s)
        interval_s = interval_s > 0 ? lerp(interval_s, gap_s, 0.2f) : gap_s;
    *glide = (struct glide){glide_at(glide, now_us, overrun_s), sample, now_us, interval_s};
}
