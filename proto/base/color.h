/* Colours in sRGB with straight alpha, each channel 0..1, and gradients through them. */
#pragma once

#include "proto/base/geometry.h"

#include <stddef.h>
#include <stdint.h>

struct color {
    float r, g, b, a;
};

#define COLOR_WHITE ((struct color){1, 1, 1, 1})
#define COLOR_BLACK ((struct color){0, 0, 0, 1})

enum { PALETTE_MAX_COLORS = 8 };

/* Evenly spaced stops. With none, it is white throughout. */
struct palette {
    struct color colors[PALETTE_MAX_COLORS];
    int count;
};

/* Packed colours are 0xRRGGBBAA. */
static inline struct color color_unpack(uint32_t rgba)
{
    const float unit = 1.0f / 255;
    return (struct color){(float)(rgba >> 24) * unit, (float)(rgba >> 16 & 255) * unit,
                          (float)(rgba >> 8 & 255) * unit, (float)(rgba & 255) * unit};
}

/* #rgb, #rrggbb or #rrggbbaa. No further hexadecimal digit may follow those `length` bytes. */
bool color_parse(const char *text, size_t length, struct color *color);

static inline uint32_t color_byte(float channel)
{
    return (uint32_t)(clamp(channel, 0, 1) * 255 + 0.5f);
}

static inline uint32_t color_pack(struct color c)
{
    return color_byte(c.r) << 24 | color_byte(c.g) << 16 | color_byte(c.b) << 8 | color_byte(c.a);
}

static inline struct color color_mix(struct color from, struct color to, float share)
{
    return (struct color){lerp(from.r, to.r, share), lerp(from.g, to.g, share), lerp(from.b, to.b, share),
                          lerp(from.a, to.a, share)};
}

static inline struct color color_multiply(struct color a, struct color b)
{
    return (struct color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

/* Lighter or darker, and as opaque as before. */
static inline struct color color_shade(struct color c, float light)
{
    return (struct color){c.r * light, c.g * light, c.b * light, c.a};
}

static inline struct color color_fade(struct color c, float opacity)
{
    return (struct color){c.r, c.g, c.b, c.a * opacity};
}

/* The colour a share of the way from the first stop to the last. */
static inline struct color palette_at(const struct palette *palette, float share)
{
    if (palette->count < 2)
        return palette->count ? palette->colors[0] : COLOR_WHITE;
    float position = clamp(share, 0, 1) * (float)(palette->count - 1);
    int stop = (int)lesser(position, (float)(palette->count - 2));
    return color_mix(palette->colors[stop], palette->colors[stop + 1], position - (float)stop);
}
