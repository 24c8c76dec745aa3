#include "server/world/art/spheres.h"

#include "server/world/art/noise.h"

/* A place on a unit disc. */
struct place {
    vec2 at;
    float radius, height; /* from the centre; and of the sphere above it */
    const struct palette *palette;
    uint64_t seed;
};

static struct bitmap paint(int side, struct color (*shade)(const struct place *), struct place place)
{
    struct bitmap bitmap = bitmap_make(side, side);
    float half = (float)side / 2;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            place.at = vec2_scale((vec2){(float)x + 0.5f - half, (float)y + 0.5f - half}, 1 / (half - 1));
            place.radius = vec2_length(place.at);
            place.height = sqrtf(greater(1 - place.radius * place.radius, 0));
            bitmap_set(&bitmap, x, y,
                       color_fade(shade(&place), clamp((1 - place.radius) * half + 0.5f, 0, 1)));
        }
    }
    return bitmap;
}

static float facing_light(const struct place *p)
{
    return greater(-0.38f * p->at.x - 0.5f * p->at.y + 0.78f * p->height, 0);
}

static struct color shade_pearl(const struct place *p)
{
    float light = facing_light(p);
    float bounce = smoothstep(0.55f, 1.05f, 0.5f * p->at.x + 0.85f * p->at.y) * 0.3f;
    return color_shade(COLOR_WHITE, 0.2f + 0.5f * light + 0.3f * light * light * light + bounce);
}

static struct color shade_sclera(const struct place *p)
{
    const struct palette shades = {
        {{0.13f, 0.1f, 0.24f, 1}, {0.5f, 0.42f, 0.56f, 1}, {0.88f, 0.8f, 0.78f, 1}, {1, 0.98f, 0.93f, 1}}, 4};
    return palette_at(&shades, 0.7f * p->height + 0.35f * facing_light(p));
}

static struct color shade_iris(const struct place *p)
{
    /* Noise that changes quickly round the centre and slowly along a radius makes fibres. */
    vec2 outwards = vec2_unit(p->at);
    float fibres = noise_at(p->seed, vec2_scale(outwards, 26 + 1.6f * p->radius), 3);
    float bundles = noise_at(p->seed + 1, vec2_scale(outwards, 5 + 1.2f * p->radius), 2);
    struct color color =
        palette_at(p->palette, (p->radius - 0.36f) / 0.62f + 0.2f * bundles + 0.14f * fibres);
    float rim = smoothstep(0.82f, 0.99f, p->radius);
    color = color_shade(color, (1 + 0.62f * fibres) * (1 + 0.22f * p->at.y) * (1 - 0.85f * rim));
    /* Under the smallest pupil. It shows where the eye is added, and has none. */
    color = color_shade(color, smoothstep(0.3f, 0.33f, p->radius));
    return color_fade(color, 1 - smoothstep(0.96f, 1, p->radius));
}

static struct color shade_ring(const struct place *p)
{
    float line = 1 - smoothstep(0, 0.03f, fabsf(p->radius - 0.96f));
    return color_fade(COLOR_WHITE, line + (p->radius < 0.96f ? 0.25f * (1 - p->height) : 0));
}

struct bitmap spheres_paint_pearl(const struct recipe *recipe)
{
    return paint(192, shade_pearl, (struct place){0});
}

struct bitmap spheres_paint_sclera(const struct recipe *recipe)
{
    return paint(384, shade_sclera, (struct place){0});
}

struct bitmap spheres_paint_iris(const struct recipe *recipe)
{
    return paint(512, shade_iris, (struct place){.palette = &recipe->palette, .seed = recipe->seed});
}

struct bitmap spheres_paint_ring(const struct recipe *recipe)
{
    return paint(192, shade_ring, (struct place){0});
}
