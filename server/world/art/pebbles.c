#include "server/world/art/pebbles.h"

#include "proto/base/bytes.h"
#include "proto/base/maths.h"
#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "server/world/art/noise.h"

enum { PIXELS = 1600 * 900, MAX_SIDE_PX = 4096 };

static const uint32_t STONES[] = {0x5c7480ff, 0x7c9496ff, 0x44596cff, 0xa9ab9aff,
                                  0x6a8a88ff, 0xb39878ff, 0x384a5aff, 0x8ea4a8ff};

struct pebble {
    vec2 centre, axis, radii;
    struct color color;
    float egg; /* how much blunter one end is */
};

/* Of length 1 at its edge. */
static vec2 within(const struct pebble *pebble, vec2 per_px, vec2 way)
{
    float along = vec2_dot(way, pebble->axis) * per_px.x;
    return (vec2){along, vec2_cross(pebble->axis, way) * per_px.y * (1 + pebble->egg * along)};
}

static void lay(struct bitmap *bed, const struct pebble *pebble)
{
    const vec2 to_light = {-0.5f, -0.62f};
    const vec2 per_px = {1 / pebble->radii.x, 1 / pebble->radii.y};
    const vec2 own_light = {vec2_dot(to_light, pebble->axis), vec2_cross(pebble->axis, to_light)};
    const vec2 shadow = within(pebble, per_px, vec2_scale(to_light, 0.3f * pebble->radii.y));
    const float color[] = {255 * pebble->color.r, 255 * pebble->color.g, 255 * pebble->color.b};
    struct rect all = {0, 0, (float)bed->width, (float)bed->height};
    vec2 least = rect_clamp(all, vec2_add_scaled(pebble->centre, (vec2){1, 1}, -1.15f * pebble->radii.x));
    vec2 most = rect_clamp(all, vec2_add_scaled(pebble->centre, (vec2){1, 1}, 1.45f * pebble->radii.x));
    for (int y = (int)least.y; y < (int)most.y; y++) {
        for (int x = (int)least.x; x < (int)most.x; x++) {
            vec2 own = within(pebble, per_px, vec2_sub((vec2){(float)x, (float)y}, pebble->centre));
            vec2 shaded = vec2_add(own, shadow);
            float depth = 1 - vec2_dot(own, own);
            float cover = clamp(depth * pebble->radii.y / 2, 0, 1);
            float kept = clamp(0.2f + 0.5f * vec2_dot(shaded, shaded), 0.55f, 1) * (1 - cover);
            if (kept == 1)
                continue;
            float light =
                cover * (0.53f + 0.42f * sqrtf(greater(depth, 0)) + 0.22f * vec2_dot(own, own_light));
            uint8_t *pixel = bitmap_pixel(bed, x, y);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] =
                    (uint8_t)lesser((float)pixel[channel] * kept + color[channel] * light + 0.5f, 255);
        }
    }
}

struct bitmap pebbles_paint(const struct recipe *recipe)
{
    /* Small ones first, and then fewer and larger, in drifts. */
    static const struct {
        int count;
        float radius_px, light, drift;
    } courses[] = {{4000, 11, 0.62f, -1}, {1300, 20, 0.85f, -0.25f}, {330, 36, 1.05f, 0}};

    vec2 size = recipe->size_px;
    float scale = sqrtf(PIXELS / (size.x * size.y));
    struct bitmap bed =
        bitmap_make((int)clamp(size.x * scale, 1, MAX_SIDE_PX), (int)clamp(size.y * scale, 1, MAX_SIDE_PX));
    struct rect all = {0, 0, (float)bed.width, (float)bed.height};
    struct random random = {recipe->seed};
    for (size_t at = 0; at < bitmap_size(&bed); at += 4)
        store_u32(bed.pixels + at, 0x1c2c36ff);
    for (size_t course = 0; course < COUNT_OF(courses); course++) {
        for (int i = 0; i < courses[course].count; i++) {
            struct pebble pebble = {random_point(&random, all)};
            pebble.axis = maths_direction((double)random_between(&random, 0, 1));
            pebble.radii.x = courses[course].radius_px * random_between(&random, 0.7f, 1.35f);
            pebble.radii.y = pebble.radii.x * random_between(&random, 0.62f, 0.9f);
            pebble.egg = random_between(&random, 0, 0.16f);
            float drift = noise_at(recipe->seed, vec2_scale(pebble.centre, 1 / 420.0f), 1);
            pebble.color = color_shade(color_unpack(STONES[random_below(&random, COUNT_OF(STONES))]),
                                       courses[course].light * (1 + 0.5f * drift));
            if (drift > courses[course].drift)
                lay(&bed, &pebble);
        }
    }
    return bed;
}
