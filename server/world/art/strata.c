#include "server/world/art/strata.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/limits.h"
#include "server/world/art/noise.h"

#include <stdlib.h>

enum { SHEETS = 22, MAX_PIXELS = 1920 * 1080, FIELD_STEP_PX = 6 };

/* The land's height, from 0 to SHEETS. It is smooth, so it is worked out coarsely and interpolated. */
struct field {
    float *heights;
    int columns, rows;
};

static float height_at(uint64_t seed, vec2 at, vec2 size)
{
    vec2 p = vec2_scale(at, 1.25f / lesser(size.x, size.y));
    vec2 swirl = {noise_at(seed + 1, p, 2), noise_at(seed + 2, p, 2)};
    float relief = noise_at(seed, vec2_add_scaled(p, swirl, 1.3f), 2);
    return 0.62f * at.y / size.y + 0.38f * at.x / size.x + 0.62f * relief;
}

static struct field field_make(const struct bitmap *bitmap, uint64_t seed)
{
    struct field field = {.columns = bitmap->width / FIELD_STEP_PX + 2,
                          .rows = bitmap->height / FIELD_STEP_PX + 2};
    size_t count = (size_t)field.columns * (size_t)field.rows;
    field.heights = memory_zeroed(count, sizeof *field.heights);
    vec2 size = {(float)bitmap->width, (float)bitmap->height};
    float lowest = INFINITY;
    float highest = -INFINITY;
    float *height = field.heights;
    for (int row = 0; row < field.rows; row++) {
        for (int column = 0; column < field.columns; column++, height++) {
            *height = height_at(seed, vec2_scale((vec2){(float)column, (float)row}, FIELD_STEP_PX), size);
            lowest = lesser(lowest, *height);
            highest = greater(highest, *height);
        }
    }
    for (size_t i = 0; i < count; i++)
        field.heights[i] = SHEETS * (field.heights[i] - lowest) / greater(highest - lowest, 1e-6f);
    return field;
}

/* A sheet is brightest at its own cut edge (0), and runs under the shadow of the next (1). */
static struct color sheet_color(const struct palette *palette, float sheet, float across)
{
    float light = 1.06f - 0.16f * across - 0.34f * across * across * across * across;
    return color_shade(palette_at(palette, (sheet + 0.35f * across) / SHEETS), light);
}

static struct color color_at(const struct field *field, const struct palette *palette, int x, int y)
{
    const float *corner =
        field->heights + (ptrdiff_t)(y / FIELD_STEP_PX) * field->columns + x / FIELD_STEP_PX;
    const float *below = corner + field->columns;
    float across = (float)(x % FIELD_STEP_PX) / FIELD_STEP_PX;
    float down = (float)(y % FIELD_STEP_PX) / FIELD_STEP_PX;
    float height = lerp(lerp(corner[0], corner[1], across), lerp(below[0], below[1], across), down);
    float rise_per_px = vec2_length((vec2){corner[1] - corner[0], below[0] - corner[0]}) / FIELD_STEP_PX;

    float sheet = (float)(int)height;
    struct color color = sheet_color(palette, sheet, height - sheet);
    float from_edge_px = (height - sheet) / greater(rise_per_px, 1e-6f);
    if (from_edge_px < 1.5f)
        color = color_mix(sheet_color(palette, sheet - 1, 1), color, from_edge_px / 1.5f);
    return color;
}

struct bitmap strata_paint(const struct recipe *recipe)
{
    vec2 size_px = recipe->size_px;
    float scale = lesser(sqrtf(MAX_PIXELS / (size_px.x * size_px.y)),
                         MAX_IMAGE_SIDE_PX / greater(size_px.x, size_px.y));
    size_px = vec2_scale(size_px, lesser(scale, 1));
    struct bitmap bitmap = bitmap_make((int)greater(size_px.x, 1), (int)greater(size_px.y, 1));
    struct field field = field_make(&bitmap, recipe->seed);
    struct random grain = {recipe->seed};
    for (int y = 0; y < bitmap.height; y++)
        for (int x = 0; x < bitmap.width; x++)
            bitmap_set(&bitmap, x, y,
                       color_shade(color_at(&field, &recipe->palette, x, y),
                                   random_between(&grain, 0.985f, 1.015f)));
    free(field.heights);
    return bitmap;
}
