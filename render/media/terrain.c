#include "render/media/terrain.h"

#include <stdlib.h>

/* The value half way from `value[0]` to `value[step]`, on the cubic through their neighbours too. */
static float between(const float *value, ptrdiff_t step, bool has_neighbours)
{
    float mean = (value[0] + value[step]) / 2;
    return has_neighbours ? mean + (2 * mean - value[-step] - value[2 * step]) / 16 : mean;
}

struct terrain terrain_make(const struct style *style, const struct motion *motion, float lag)
{
    ptrdiff_t width = 2 * (ptrdiff_t)style->run - 1;
    ptrdiff_t height = 2 * (ptrdiff_t)(motion->count / style->run) - 1;
    float *values = memory_resize(NULL, (size_t)(width * height), sizeof *values);
    for (ptrdiff_t y = 0, i = 0; y < height; y += 2) {
        for (ptrdiff_t x = 0; x < width; x += 2)
            values[y * width + x] = column_at(&motion->value, (size_t)i++, lag) / UNITS_PER_VALUE;
        for (ptrdiff_t x = 1; x < width; x += 2)
            values[y * width + x] = between(&values[y * width + x - 1], 2, x > 1 && x < width - 2);
    }
    for (ptrdiff_t y = 1; y < height; y += 2)
        for (ptrdiff_t x = 0; x < width; x++)
            values[y * width + x] = between(&values[(y - 1) * width + x], 2 * width, y > 1 && y < height - 2);

    struct ground *grounds = memory_resize(NULL, (size_t)(width * height), sizeof *grounds);
    const struct relief relief = style->relief;
    for (ptrdiff_t y = 0; y < height; y++) {
        const float *row = values + y * width;
        const float *above = y > 0 ? row - width : row;
        const float *below = y + 1 < height ? row + width : row;
        for (ptrdiff_t x = 0; x < width; x++)
            grounds[y * width + x] = ground_at(
                &relief, row[x], (vec2){row[x + (x + 1 < width)] - row[x - (x > 0)], below[x] - above[x]});
    }
    free(values);
    return (struct terrain){(int)width, (int)height, grounds};
}
