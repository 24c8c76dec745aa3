#include "tools/analysis/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONG_SIDE_PX = 1400, MIN_SIDE_PX = 400, MARGIN_PX = 60, BLUR_RADIUS_PX = 14, BLUR_PASSES = 3 };

/* Lines are made of dots. Past this many they are spaced wider, which bounds the time that a vast log takes.
 */
static const double MAX_DOTS = 3e7;

static const uint32_t HEAT_COLORS[] = {0x0b0d1aff, 0x1f1650ff, 0x55187aff, 0x9c2a6eff,
                                       0xdb4d45ff, 0xf9922bff, 0xfde07aff};
static const uint32_t PATH_COLOR = 0xd8f3ffff;

/* A number for each pixel. */
struct field {
    int width, height;
    float *values;
};

struct chart {
    const struct summary *summary;
    double unit; /* the log's longer side */
    int width, height;
};

static struct chart chart_of(const struct summary *summary)
{
    double across = summary->x.max - summary->x.min;
    double down = summary->y.max - summary->y.min;
    double unit = fmax(across, down) > 0 ? fmax(across, down) : 1;
    const double inner_px = LONG_SIDE_PX - 2 * MARGIN_PX;
    return (struct chart){summary, unit, (int)fmax(across / unit * inner_px + 2 * MARGIN_PX, MIN_SIDE_PX),
                          (int)fmax(down / unit * inner_px + 2 * MARGIN_PX, MIN_SIDE_PX)};
}

static float to_px(const struct chart *chart, double value, struct extent extent, int side_px)
{
    /* A recording that is still being written may have grown since it was summed up. */
    double from_centre =
        (fmin(fmax(value, extent.min), extent.max) - extent.min) - (extent.max - extent.min) / 2;
    return (float)(side_px / 2.0 + from_centre / chart->unit * (LONG_SIDE_PX - 2 * MARGIN_PX));
}

static vec2 place_of(const struct chart *chart, const struct fix *fix)
{
    return (vec2){to_px(chart, fix->x, chart->summary->x, chart->width),
                  to_px(chart, fix->y, chart->summary->y, chart->height)};
}

static size_t pixel_count(const struct field *field)
{
    return (size_t)field->width * (size_t)field->height;
}

static struct field field_for(const struct chart *chart)
{
    return (struct field){chart->width, chart->height,
                          memory_zeroed((size_t)chart->width * (size_t)chart->height, sizeof(float))};
}

/* Shared among four pixels, which smooths the lines. The margin keeps all four inside. */
static void add_dot(struct field *field, vec2 at, float weight)
{
    float right = at.x - floorf(at.x);
    float below = at.y - floorf(at.y);
    float *pixel = field->values + (size_t)at.y * (size_t)field->width + (size_t)at.x;
    pixel[0] += weight * (1 - right) * (1 - below);
    pixel[1] += weight * right * (1 - below);
    pixel[field->width] += weight * (1 - right) * below;
    pixel[field->width + 1] += weight * right * below;
}

struct tracing {
    struct chart chart;
    struct field heat, ink;
    float spacing_px;
    double total_px;
};

/* Every step adds the same heat, and ink by its length. Nobody who arrives or leaps has walked there. */
static bool trace(void *context, const struct sample *sample)
{
    struct tracing *tracing = context;
    const struct chart *chart = &tracing->chart;
    bool is_a_step = sample->before && sample->at.time_s - sample->before->time_s <=
                                           paths_max_gap_s(chart->summary->interval_s);
    vec2 from = place_of(chart, is_a_step ? sample->before : &sample->at);
    vec2 to = place_of(chart, &sample->at);
    float length_px = vec2_distance(from, to);
    int dots = 1 + (int)(length_px / tracing->spacing_px);
    for (int dot = 1; dot <= dots; dot++) {
        vec2 at = vec2_lerp(from, to, (float)dot / (float)dots);
        add_dot(&tracing->heat, at, 1 / (float)dots);
        add_dot(&tracing->ink, at, length_px / (float)dots);
    }
    tracing->total_px += (double)length_px;
    return true;
}

/* A running mean along each row, written out as a column, so that doing it twice blurs both ways. */
static void blur_and_turn(struct field *field)
{
    struct field turned = {field->height, field->width, memory_zeroed(pixel_count(field), sizeof(float))};
    for (int y = 0; y < field->height; y++) {
        const float *row = field->values + (size_t)y * (size_t)field->width;
        double sum = 0;
        for (int x = -BLUR_RADIUS_PX; x < field->width; x++) {
            sum += x + BLUR_RADIUS_PX < field->width ? (double)row[x + BLUR_RADIUS_PX] : 0;
            sum -= x > BLUR_RADIUS_PX ? (double)row[x - BLUR_RADIUS_PX - 1] : 0;
            if (x >= 0)
                turned.values[(size_t)x * (size_t)turned.width + (size_t)y] =
                    (float)fmax(sum / (2 * BLUR_RADIUS_PX + 1), 0);
        }
    }
    free(field->values);
    *field = turned;
}

static struct bitmap paint(const struct field *heat, const struct field *ink, float ink_strength)
{
    struct palette palette = {.count = COUNT_OF(HEAT_COLORS)};
    for (int i = 0; i < palette.count; i++)
        palette.colors[i] = color_unpack(HEAT_COLORS[i]);
    float hottest = 0;
    for (size_t i = 0; i < pixel_count(heat); i++)
        hottest = greater(hottest, heat->values[i]);

    /* By the logarithm, or one person who stands still would leave everything else dark. */
    const float range = 40;
    struct bitmap picture = bitmap_make(heat->width, heat->height);
    for (size_t i = 0; i < pixel_count(heat); i++) {
        struct color floor = palette_at(&palette, log1pf(range * heat->values[i] / hottest) / log1pf(range));
        float cover = 0.85f * (1 - expf(-ink_strength * ink->values[i]));
        store_u32(picture.pixels + 4 * i, color_pack(color_mix(floor, color_unpack(PATH_COLOR), cover)));
    }
    return picture;
}

struct bitmap picture_draw(struct samples *samples, const struct summary *summary)
{
    struct chart chart = chart_of(summary);
    struct tracing tracing = {chart, field_for(&chart), field_for(&chart),
                              (float)fmax(0.5, summary->walked / chart.unit * LONG_SIDE_PX / MAX_DOTS)};
    samples_each(samples, trace, &tracing);
    for (int pass = 0; pass < 2 * BLUR_PASSES; pass++)
        blur_and_turn(&tracing.heat);
    /* The more paths there are, the fainter each is, so that together they never hide the heat. */
    double strength = fmin(1.5, 0.09 * (double)pixel_count(&tracing.ink) / (tracing.total_px + 1));
    struct bitmap picture = paint(&tracing.heat, &tracing.ink, (float)strength);
    free(tracing.heat.values);
    free(tracing.ink.values);
    return picture;
}
