#include "server/world/art/fish.h"

#include "proto/base/maths.h"
#include "server/world/art/noise.h"

/* Places are in lengths of the fish: x from its nose backwards, and y aside from its spine. */
static const float NOSE = 0.02f, BODY = 0.76f;
static const struct color PEARL = {1, 0.97f, 0.92f, 1};

static struct color over(struct color under, struct color top)
{
    float alpha = top.a + under.a * (1 - top.a);
    struct color mixed = alpha > 0 ? color_mix(under, top, top.a / alpha) : top;
    mixed.a = alpha;
    return mixed;
}

static float half_width_at(float x)
{
    float along = clamp((x - NOSE) / BODY, 0, 1);
    float head = 1 - lesser(along / 0.27f, 1);
    return 0.098f * sqrtf(1 - head * head) * (1 - 0.84f * smoothstep(0.25f, 1.08f, along));
}

/* A fan of rays from its root, sheer towards the edge. A `fork` makes it shorter in the middle. */
static struct color fin_at(vec2 at, vec2 root, float heading_turns, float half_turns, float length,
                           float fork, struct color tint, float pixel)
{
    vec2 way = vec2_sub(at, root);
    float distance = vec2_length(way);
    float aside = (maths_turns(way) - heading_turns) / half_turns;
    if (distance > length || fabsf(aside) >= 1)
        return (struct color){0};
    float square = aside * aside;
    float reach = length * (1 - fork * (1 - fabsf(aside)) * (1 - fabsf(aside))) *
                  (1 - 0.45f * square * square * square);
    float rays = 0.88f + 0.12f * maths_sine(4.5 * (double)aside);
    float edge =
        clamp(lesser(reach - distance, (1 - fabsf(aside)) * half_turns * TAU * distance) / pixel, 0, 1);
    return color_fade(color_mix(tint, PEARL, 0.7f * distance / length),
                      edge * rays * (0.92f - 0.5f * distance / reach));
}

static struct color skin_at(int kind, struct color colour, vec2 at)
{
    static const float white_shares[FISH_KINDS] = {0.0f, -0.9f, 0.12f, -0.22f};
    float patch = noise_at((uint64_t)kind + 7, (vec2){5.5f * at.x + 0.3f, 7 * at.y + 0.4f}, 2);
    struct color skin = color_mix(PEARL, colour, smoothstep(-0.03f, 0.03f, patch - white_shares[kind]));
    float ink = kind == FISH_KINDS - 1 ? noise_at(3, vec2_scale(at, 13), 2) : 0;
    return color_mix(skin, (struct color){0.1f, 0.09f, 0.14f, 1}, 0.9f * smoothstep(0.2f, 0.26f, ink));
}

static struct color fish_at(int kind, struct color colour, vec2 at, float pixel)
{
    vec2 folded = {at.x, fabsf(at.y)};
    struct color fins = fin_at(folded, (vec2){0.21f, 0.06f}, 0.15f, 0.075f, 0.155f, 0, colour, pixel);
    fins = over(fins, fin_at(folded, (vec2){0.46f, 0.045f}, 0.105f, 0.055f, 0.11f, 0, colour, pixel));
    fins = over(fins, fin_at(at, (vec2){0.7f, 0}, 0, 0.066f, 0.295f, 0.36f, colour, pixel));

    float half_width = half_width_at(at.x);
    float cover = clamp((half_width - folded.y) / pixel + 0.5f, 0, 1) *
                  smoothstep(NOSE + BODY + 0.04f, NOSE + BODY - 0.04f, at.x);
    if (cover <= 0 || half_width <= 0)
        return fins;
    float flank = lesser(folded.y / half_width, 1);
    float roundness = sqrtf(1 - flank * flank);
    struct color body = color_shade(skin_at(kind, colour, at), 0.58f + 0.42f * roundness);
    body = color_mix(body, COLOR_WHITE, 0.22f * smoothstep(0.45f, 0, flank) * smoothstep(0.7f, 0.2f, at.x));
    float eye = vec2_distance(folded, (vec2){0.085f, 0.052f});
    body = color_shade(body, 0.15f + 0.85f * smoothstep(0.008f, 0.015f, eye));
    return over(fins, color_fade(body, cover));
}

struct bitmap fish_paint(int kind, const struct palette *palette, int length_px)
{
    struct bitmap fish = bitmap_make(length_px, 1 + (int)((float)length_px * FISH_WIDTH));
    struct color colour = palette_at(palette, (float)kind / (FISH_KINDS - 1));
    float pixel = 1 / (float)length_px;
    for (int y = 0; y < fish.height; y++)
        for (int x = 0; x < fish.width; x++)
            bitmap_set(&fish, x, y,
                       fish_at(kind, colour,
                               (vec2){1 - ((float)x + 0.5f) * pixel,
                                      ((float)y + 0.5f - (float)fish.height / 2) * pixel},
                               pixel));
    return fish;
}
