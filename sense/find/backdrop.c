#include "sense/find/backdrop.h"

#include "proto/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLACK = 16,
    GREY = 128,
    SAMPLE_STEP = 37,
    BINS = 512,
    BAND_LEVELS = 16,
    BANDS = 256 / BAND_LEVELS,
    LEAST_SAMPLES = 30
};

static const float LEAST_DIFFERENCE = 16; /* in levels */
static const float SHADOW_SHARE = 0.12f;
static const float TINT_WEIGHT = 1.5f;
static const float LEVELS_PER_S = 8; /* that it learns */

static size_t pixel_count(const struct backdrop *b)
{
    return (size_t)b->width * (size_t)b->height;
}

static void adopt(struct backdrop *b, const struct picture *picture)
{
    for (size_t plane = 0; plane < PLANES; plane++)
        for (size_t i = 0; i < pixel_count(b); i++)
            b->planes[plane][i] = picture->planes[plane][i];
    memset(b->mask, 0, pixel_count(b));
    b->age_s = b->swamped_s = 0;
}

struct backdrop backdrop_make(const struct picture *picture)
{
    struct backdrop b = {picture->width, picture->height};
    for (size_t plane = 0; plane < PLANES; plane++)
        b.planes[plane] = memory_zeroed(pixel_count(&b), sizeof(float));
    b.mask = memory_zeroed(pixel_count(&b), 1);
    b.lessons = memory_zeroed(pixel_count(&b), 1);
    b.scratch = memory_zeroed(pixel_count(&b), 1);
    adopt(&b, picture);
    return b;
}

void backdrop_free(struct backdrop *b)
{
    for (size_t plane = 0; plane < PLANES; plane++)
        free(b->planes[plane]);
    free(b->mask);
    free(b->lessons);
    free(b->scratch);
}

/* Of what has been counted into bins of that width. */
static float median_of(const int *bins, float width)
{
    int total = 0;
    for (size_t i = 0; i < BINS; i++)
        total += bins[i];
    size_t bin = 0;
    for (int below = bins[0]; 2 * below < total; below += bins[++bin])
        continue;
    return (float)bin * width;
}

static void count_into(int *bins, float value, float width)
{
    bins[(size_t)clamp(value / width + 0.5f, 0, BINS - 1)]++;
}

/* What a change of the light has done to each level, and to the colours. */
struct relighting {
    float levels[BANDS + 1]; /* at the start of each band */
    float tint_gain, tint_shifts[PLANES];
};

static bool is_sample(const struct backdrop *b, size_t i)
{
    return b->lessons[i] == LEARN_SLOWLY;
}

/* A level that is rare goes with the rest. */
static struct relighting measure_light(const struct backdrop *b, const struct picture *picture, float gain)
{
    struct relighting light = {0};
    int bins[BANDS + 1][BINS] = {0};
    int counts[BANDS + 1] = {0};
    int shifts[PLANES][BINS] = {0};
    float products[2] = {gain * 1000, 1000};
    for (size_t i = 0; i < pixel_count(b); i += SAMPLE_STEP / 4) {
        if (!is_sample(b, i))
            continue;
        size_t band = (size_t)(b->planes[0][i] / BAND_LEVELS + 0.5f);
        count_into(bins[band], 256 + (float)picture->planes[0][i] - b->planes[0][i], 1);
        counts[band]++;
        for (size_t plane = 1; plane < PLANES; plane++) {
            products[0] += (float)(picture->planes[plane][i] - GREY) * (b->planes[plane][i] - GREY);
            products[1] += (b->planes[plane][i] - GREY) * (b->planes[plane][i] - GREY);
        }
    }
    for (size_t band = 0; band <= BANDS; band++) {
        float level = (float)(band * BAND_LEVELS);
        light.levels[band] = counts[band] < LEAST_SAMPLES ? BLACK + gain * (level - BLACK)
                                                          : level + median_of(bins[band], 1) - 256;
    }
    light.tint_gain = products[0] / products[1];
    for (size_t plane = 1; plane < PLANES; plane++) {
        for (size_t i = 0; i < pixel_count(b); i += SAMPLE_STEP)
            count_into(shifts[plane],
                       256 + (float)(picture->planes[plane][i] - GREY) -
                           light.tint_gain * (b->planes[plane][i] - GREY),
                       1);
        light.tint_shifts[plane] = median_of(shifts[plane], 1) - 256;
    }
    return light;
}

static void relight(struct backdrop *b, const struct relighting *light)
{
    for (size_t i = 0; i < pixel_count(b); i++) {
        float place = b->planes[0][i] / BAND_LEVELS;
        size_t band = (size_t)place;
        b->planes[0][i] =
            clamp(lerp(light->levels[band], light->levels[band + 1], place - (float)band), 0, 255);
        for (size_t plane = 1; plane < PLANES; plane++)
            b->planes[plane][i] = clamp(
                GREY + light->tint_gain * (b->planes[plane][i] - GREY) + light->tint_shifts[plane], 0, 255);
    }
}

/* A cloud, a dimmer and the camera's own exposure change most of the picture. Known people are left out. */
static void follow_light(struct backdrop *b, const struct picture *picture)
{
    const float width = 1.0f / 128;
    int ratios[BINS] = {[128] = 1};
    int misses[BINS] = {0};
    for (size_t i = 0; i < pixel_count(b); i += SAMPLE_STEP)
        if (is_sample(b, i) && b->planes[0][i] > BLACK + 8 && b->planes[0][i] < 230)
            count_into(ratios, (float)(picture->planes[0][i] - BLACK) / (b->planes[0][i] - BLACK), width);
    float gain = median_of(ratios, width);
    if (fabsf(gain - 1) > 0.02f) {
        struct relighting light = measure_light(b, picture, gain);
        relight(b, &light);
    }
    for (size_t i = 0; i < pixel_count(b); i += SAMPLE_STEP)
        if (!b->mask[i])
            count_into(misses, fabsf((float)picture->planes[0][i] - b->planes[0][i]), 0.25f);
    b->noise = lerp(b->noise, median_of(misses, 0.25f), b->age_s < 1 ? 0.5f : 0.05f);
}

/* A shadow is a little darker and of the same colour, so that much counts for less. */
static void find_differences(struct backdrop *b, const struct picture *picture)
{
    float threshold = greater(LEAST_DIFFERENCE, 6 * b->noise);
    const float *restrict y = b->planes[0];
    const float *restrict u = b->planes[1];
    const float *restrict v = b->planes[2];
    uint8_t *restrict differs = b->mask;
    const struct picture now = *picture;
    for (size_t i = 0, count = pixel_count(b); i < count; i++) {
        float brighter = (float)now.planes[0][i] - y[i];
        float tinted = fabsf((float)now.planes[1][i] - u[i]) + fabsf((float)now.planes[2][i] - v[i]);
        differs[i] =
            greater(greater(brighter, -brighter - SHADOW_SHARE * y[i]), 0) + TINT_WEIGHT * tinted > threshold;
    }
}

/* Each pixel goes with the most of the nine round it. */
static size_t tidy_mask(struct backdrop *b)
{
    size_t width = (size_t)b->width;
    size_t count = pixel_count(b);
    uint8_t *restrict mask = b->mask;
    uint8_t *restrict sums = b->scratch;
    for (size_t i = 0; i < count; i++)
        sums[i] =
            (uint8_t)(mask[i] + mask[i < width ? i : i - width] + mask[i + width < count ? i + width : i]);
    size_t covered = 0;
    for (size_t row = 0; row < count; row += width) {
        for (size_t i = row + 1; i + 1 < row + width; i++)
            covered += mask[i] = sums[i - 1] + sums[i] + sums[i + 1] >= 5;
        mask[row] = mask[row + 1];
        mask[row + width - 1] = mask[row + width - 2];
    }
    return covered;
}

bool backdrop_compare(struct backdrop *b, const struct picture *picture, float step_s)
{
    follow_light(b, picture);
    find_differences(b, picture);
    b->swamped_s = (float)tidy_mask(b) > 0.7f * (float)pixel_count(b) ? b->swamped_s + step_s : 0;
    b->age_s += step_s;
    memset(b->lessons, LEARN_SLOWLY, pixel_count(b));
    if (b->swamped_s > 0.5f)
        adopt(b, picture);
    else if (b->swamped_s > 0)
        memset(b->mask, 0, pixel_count(b));
    return b->age_s > 0;
}

/* It moves by a bounded step, and so towards the median, which a passer-by does not shift. */
void backdrop_learn(struct backdrop *b, const struct picture *picture, float step_s)
{
    float stride = LEVELS_PER_S * step_s;
    float share = lesser(step_s / lesser(b->age_s + step_s, 2), 1);
    const uint8_t *restrict lessons = b->lessons;
    for (size_t plane = 0; plane < PLANES; plane++) {
        float *restrict known = b->planes[plane];
        const uint8_t *restrict now = picture->planes[plane];
        for (size_t i = 0, count = pixel_count(b); i < count; i++) {
            float miss = (float)now[i] - known[i];
            known[i] += (float)(lessons[i] == LEARN_SLOWLY) * clamp(share * miss, -stride, stride) +
                        (float)(lessons[i] == LEARN_AT_ONCE) * miss;
        }
    }
}
