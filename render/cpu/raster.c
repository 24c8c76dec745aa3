#include "render/cpu/raster.h"

#include "proto/base/lanes.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "texels are read as words with red lowest");

/* Forced, so that each mask gets a loop of its own with no branch in it. */
#define INLINE static inline __attribute__((always_inline))

enum { MAX_PREFETCHED_PX = 48 };

/* Red, green and blue run to 255, alpha to 1. */
struct colors {
    lanes r, g, b, a;
};

/* Pixels from the first up to, but not including, the last. */
struct span {
    int first, last;
};

/* The pixels whose centres lie in [from, to). */
INLINE struct span span_between(float from, float to, int size)
{
    /* Truncation rounds down, so counting back from the far side rounds up. */
    float far = (float)size;
    return (struct span){size - (int)clamp(far + 0.5f - from, 0, far),
                         size - (int)clamp(far + 0.5f - to, 0, far)};
}

INLINE lanes channel(lane_ints pixels, int shift)
{
    return lanes_from_ints(pixels >> shift & 255);
}

INLINE lane_ints load_pixels(const void *from)
{
    lane_ints pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

INLINE lane_ints blend_channel(lane_ints under, int shift, lanes kept, lanes added)
{
    return lanes_truncate(lanes_min(channel(under, shift) * kept + added, lanes_of(255))) << shift;
}

/* `covers` is 1 for normal blending and 0 for additive. `salt` keeps overlapping shapes from sharing a
 * dither. */
INLINE void blend(const struct raster *raster, int x, int y, struct colors over, float covers, size_t salt)
{
    uint32_t *target = raster->pixels + (ptrdiff_t)y * raster->stride + x;
    lanes dither = lanes_load(raster->dither + ((size_t)x + 27 * (size_t)y + salt) % RASTER_DITHER_PERIOD);
    lanes kept = 1 - over.a * covers;
    lane_ints under = load_pixels(target);
    lane_ints result = blend_channel(under, 16, kept, over.r * over.a + dither) |
                       blend_channel(under, 8, kept, over.g * over.a + dither) |
                       blend_channel(under, 0, kept, over.b * over.a + dither);
    memcpy(target, &result, sizeof result);
}

INLINE lane_ints gather(const uint8_t *texels, lane_ints index)
{
    int32_t found[LANES];
    for (int i = 0; i < LANES; i++)
        memcpy(&found[i], texels + sizeof(int32_t) * (size_t)index[i], sizeof(int32_t));
    return load_pixels(found);
}

INLINE lanes filter(const lane_ints corners[4], int shift, lanes across, lanes down)
{
    lanes upper =
        channel(corners[0], shift) + (channel(corners[1], shift) - channel(corners[0], shift)) * across;
    lanes lower =
        channel(corners[2], shift) + (channel(corners[3], shift) - channel(corners[2], shift)) * across;
    return upper + (lower - upper) * down;
}

/* Bilinear, at a place given in texels from the centre of the first. */
INLINE struct colors sample(const struct bitmap *bitmap, lanes u, lanes v)
{
    u = lanes_clamp(u, 0, (float)(bitmap->width - 1));
    v = lanes_clamp(v, 0, (float)(bitmap->height - 1));
    lane_ints column = lanes_truncate(u);
    lane_ints row = lanes_truncate(v);
    lane_ints index = row * bitmap->width + column;
    lane_ints right = (column < bitmap->width - 1) & 1;
    lane_ints below = (row < bitmap->height - 1) & bitmap->width;
    const lane_ints corners[4] = {gather(bitmap->pixels, index), gather(bitmap->pixels, index + right),
                                  gather(bitmap->pixels, index + below),
                                  gather(bitmap->pixels, index + below + right)};
    lanes across = u - lanes_from_ints(column);
    lanes down = v - lanes_from_ints(row);
    return (struct colors){filter(corners, 0, across, down), filter(corners, 8, across, down),
                           filter(corners, 16, across, down),
                           filter(corners, 24, across, down) * (1.0f / 255)};
}

/* How much of a pixel a band covers, `offset` of the way from its middle to its edge. */
INLINE lanes cover(lanes offset, float half_width_px)
{
    return lanes_clamp((1 - offset) * half_width_px + 0.5f, 0, lesser(2 * half_width_px, 1));
}

/* s and t run from -1 to 1 across the quad. */
INLINE lanes coverage(enum mask mask, lanes s, lanes t, vec2 half_size_px)
{
    if (mask == MASK_SQUARE)
        return cover(lanes_abs(s), half_size_px.x) * cover(lanes_abs(t), half_size_px.y);
    if (mask == MASK_DISC)
        return cover(lanes_sqrt(s * s + t * t), lesser(half_size_px.x, half_size_px.y));
    lanes rest = lanes_max(1 - s * s - t * t, lanes_of(0));
    return GLOW_PROFILE(rest);
}

INLINE struct colors shade(const struct quad *quad, const struct bitmap *bitmap, lanes s, lanes t)
{
    struct color tint = quad->color;
    if (!bitmap)
        return (struct colors){lanes_of(255 * tint.r), lanes_of(255 * tint.g), lanes_of(255 * tint.b),
                               lanes_of(tint.a)};
    vec2 middle = rect_centre(quad->uv);
    vec2 size = {(float)bitmap->width, (float)bitmap->height};
    struct colors texel = sample(bitmap, s * (quad->uv.width * size.x / 2) + (middle.x * size.x - 0.5f),
                                 t * (quad->uv.height * size.y / 2) + (middle.y * size.y - 0.5f));
    return (struct colors){texel.r * tint.r, texel.g * tint.g, texel.b * tint.b, texel.a * tint.a};
}

/* How far from its centre the quad shows, each way. */
INLINE vec2 reach_of(const struct quad *quad, enum mask mask)
{
    vec2 across = {quad->right.x, quad->down.x};
    vec2 down = {quad->right.y, quad->down.y};
    if (mask == MASK_SQUARE)
        return (vec2){fabsf(across.x) + fabsf(across.y) + 0.5f, fabsf(down.x) + fabsf(down.y) + 0.5f};
    float feather = mask == MASK_DISC ? 0.5f : 0;
    return (vec2){vec2_length(across) + feather, vec2_length(down) + feather};
}

INLINE void draw_quad(const struct raster *raster, const struct quad *quad, enum mask mask,
                      const struct bitmap *bitmap, float covers, size_t salt)
{
    float area = vec2_cross(quad->right, quad->down);
    if (fabsf(area) < 1e-4f)
        return;
    vec2 s_per_px = {quad->down.y / area, -quad->down.x / area};
    vec2 t_per_px = {-quad->right.y / area, quad->right.x / area};
    vec2 half_size_px = {1 / vec2_length(s_per_px), 1 / vec2_length(t_per_px)};
    vec2 reach = reach_of(quad, mask);
    struct span columns = span_between(quad->centre.x - reach.x, quad->centre.x + reach.x, raster->width);
    struct span rows = span_between(quad->centre.y - reach.y, quad->centre.y + reach.y, raster->height);

    /* A slanting streak crosses only a little of each row of its box. */
    float slant = (quad->right.x * quad->right.y + quad->down.x * quad->down.y) / (reach.y * reach.y);
    float half_row = fabsf(area) / reach.y;
    for (int y = rows.first; y < rows.last; y++) {
        float dy = (float)y + 0.5f - quad->centre.y;
        if (mask == MASK_GLOW)
            columns = span_between(quad->centre.x + slant * dy - half_row,
                                   quad->centre.x + slant * dy + half_row, raster->width);
        for (int x = columns.first; x < columns.last; x += LANES) {
            lanes dx = lanes_counting() + ((float)x + 0.5f - quad->centre.x);
            lanes s = dx * s_per_px.x + dy * s_per_px.y;
            lanes t = dx * t_per_px.x + dy * t_per_px.y;
            struct colors over = shade(quad, bitmap, s, t);
            over.a *=
                lanes_where(lanes_counting() < (float)(columns.last - x), coverage(mask, s, t, half_size_px));
            blend(raster, x, y, over, covers, salt);
        }
    }
}

INLINE void prefetch_rows(const void *first, size_t row_bytes, struct span rows, struct span columns)
{
    for (int y = rows.first; y < rows.last && y < rows.first + MAX_PREFETCHED_PX; y++) {
        const char *row = (const char *)first + (size_t)y * row_bytes;
        for (int x = columns.first; x < columns.last + 15 && x < columns.first + MAX_PREFETCHED_PX; x += 16)
            __builtin_prefetch(row + 4 * (ptrdiff_t)(x < columns.last ? x : columns.last - 1));
    }
}

/* Every row of a small quad is in another part of memory, and the processor cannot guess which. */
INLINE void prefetch_quad(const struct raster *raster, const struct quad *quad, const struct bitmap *bitmap)
{
    vec2 reach = reach_of(quad, MASK_SQUARE);
    prefetch_rows(raster->pixels, 4 * (size_t)raster->stride,
                  span_between(quad->centre.y - reach.y, quad->centre.y + reach.y, raster->height),
                  span_between(quad->centre.x - reach.x, quad->centre.x + reach.x + LANES, raster->width));
    if (quad->uv.width < 1) {
        struct rect uv = quad->uv;
        vec2 size = {(float)bitmap->width, (float)bitmap->height};
        prefetch_rows(bitmap->pixels, 4 * (size_t)bitmap->width,
                      span_between(uv.y * size.y - 1, (uv.y + uv.height) * size.y + 1, bitmap->height),
                      span_between(uv.x * size.x - 1, (uv.x + uv.width) * size.x + 1, bitmap->width));
    }
}

/* Most of a picture's pieces are at rest, where texels lie exactly on pixels and need no filtering. Returns
 * false, having drawn nothing, for any other quad. */
INLINE bool copy_quad(const struct raster *raster, const struct quad *quad, const struct bitmap *bitmap,
                      float covers)
{
    const float tolerance_px = 0.02f;
    struct rect texels = {quad->uv.x * (float)bitmap->width, quad->uv.y * (float)bitmap->height,
                          quad->uv.width * (float)bitmap->width, quad->uv.height * (float)bitmap->height};
    vec2 half = {quad->right.x, quad->down.y};
    vec2 shift = vec2_sub(rect_centre(texels), quad->centre);
    vec2 whole = {floorf(shift.x + 0.5f), floorf(shift.y + 0.5f)};
    struct rect safe = {1, 1, (float)bitmap->width - LANES - 2, (float)bitmap->height - 2};
    if (quad->right.y != 0 || quad->down.x != 0 || vec2_distance(shift, whole) > tolerance_px ||
        vec2_distance(half, (vec2){texels.width / 2, texels.height / 2}) > tolerance_px ||
        !rect_contains(safe, rect_at(texels, 0, 0)) || !rect_contains(safe, rect_at(texels, 1, 1)))
        return false;

    vec2 reach = reach_of(quad, MASK_SQUARE);
    struct span columns = span_between(quad->centre.x - reach.x, quad->centre.x + reach.x, raster->width);
    struct span rows = span_between(quad->centre.y - reach.y, quad->centre.y + reach.y, raster->height);
    struct color tint = quad->color;
    for (int x = columns.first; x < columns.last; x += LANES) {
        lanes dx = lanes_counting() + ((float)x + 0.5f - quad->centre.x);
        lanes across = cover(lanes_abs(dx) / half.x, half.x) * (tint.a / 255);
        for (int y = rows.first; y < rows.last; y++) {
            float down = clamp(half.y + 0.5f - fabsf((float)y + 0.5f - quad->centre.y), 0, 1);
            lane_ints texel = load_pixels(bitmap_pixel(bitmap, x + (int)whole.x, y + (int)whole.y));
            struct colors over = {channel(texel, 0) * tint.r, channel(texel, 8) * tint.g,
                                  channel(texel, 16) * tint.b, channel(texel, 24) * across * down};
            blend(raster, x, y, over, covers, 0);
        }
    }
    return true;
}

static void draw_quads(const struct raster *target, struct paint paint, const struct quad *quads,
                       size_t count)
{
    /* Copies, which the compiler can see that no pixel overwrites. */
    const struct raster raster = *target;
    const struct bitmap bitmap = paint.texture ? paint.texture->bitmap : (struct bitmap){0};
    float covers = paint.blend == BLEND_NORMAL ? 1 : 0;
    for (size_t i = 0; i < count; i++) {
        const struct quad quad = quads[i];
        if (i + 1 < count)
            prefetch_quad(&raster, &quads[i + 1], &bitmap);
        if (paint.texture && copy_quad(&raster, &quad, &bitmap, covers))
            continue;
        if (paint.texture)
            draw_quad(&raster, &quad, MASK_SQUARE, &bitmap, covers, 0);
        else if (paint.mask == MASK_SQUARE)
            draw_quad(&raster, &quad, MASK_SQUARE, NULL, covers, 0);
        else if (paint.mask == MASK_DISC)
            draw_quad(&raster, &quad, MASK_DISC, NULL, covers, 0);
        else
            draw_quad(&raster, &quad, MASK_GLOW, NULL, covers, 11 * i);
    }
}

/* Two triangles that share an edge work it out from the same ends, so they neither overlap nor leave a crack.
 */
INLINE float edge_x(vec2 top, vec2 bottom, float y)
{
    return top.x + (y - top.y) * ((bottom.x - top.x) / (bottom.y - top.y));
}

INLINE lanes interpolate(float a, float b, float c, lanes towards_b, lanes towards_c)
{
    return a + (b - a) * towards_b + (c - a) * towards_c;
}

/* The corners come from the top down. */
INLINE void draw_triangle(const struct raster *raster, struct vertex a, struct vertex b, struct vertex c,
                          float covers)
{
    vec2 ab = vec2_sub(b.at, a.at);
    vec2 ac = vec2_sub(c.at, a.at);
    float area = vec2_cross(ab, ac);
    if (fabsf(area) < 1e-6f)
        return;
    struct span rows = span_between(a.at.y, c.at.y, raster->height);
    for (int y = rows.first; y < rows.last; y++) {
        /* Rounding may put the first a hair above a flat top, which has no x there. */
        float row = greater((float)y + 0.5f, a.at.y);
        float long_side = edge_x(a.at, c.at, row);
        float short_side = row < b.at.y ? edge_x(a.at, b.at, row) : edge_x(b.at, c.at, row);
        struct span columns =
            span_between(lesser(long_side, short_side), greater(long_side, short_side), raster->width);
        for (int x = columns.first; x < columns.last; x += LANES) {
            lanes dx = lanes_counting() + ((float)x + 0.5f - a.at.x);
            lanes to_b = lanes_clamp((dx * ac.y - (row - a.at.y) * ac.x) * (1 / area), 0, 1);
            lanes to_c =
                lanes_min(lanes_clamp((ab.x * (row - a.at.y) - ab.y * dx) * (1 / area), 0, 1), 1 - to_b);
            lanes alpha = interpolate(a.color.a, b.color.a, c.color.a, to_b, to_c);
            struct colors over = {255 * interpolate(a.color.r, b.color.r, c.color.r, to_b, to_c),
                                  255 * interpolate(a.color.g, b.color.g, c.color.g, to_b, to_c),
                                  255 * interpolate(a.color.b, b.color.b, c.color.b, to_b, to_c),
                                  lanes_where(lanes_counting() < (float)(columns.last - x), alpha)};
            blend(raster, x, y, over, covers, 0);
        }
    }
}

INLINE void put_in_order(const struct vertex **upper, const struct vertex **lower)
{
    const struct vertex *first = *upper;
    if (first->at.y > (*lower)->at.y) {
        *upper = *lower;
        *lower = first;
    }
}

static void draw_triangles(const struct raster *target, enum blend mode, const struct vertex *vertices,
                           size_t count)
{
    const struct raster raster = *target;
    for (size_t i = 0; i + 2 < count; i += 3) {
        const struct vertex *a = &vertices[i];
        const struct vertex *b = &vertices[i + 1];
        const struct vertex *c = &vertices[i + 2];
        put_in_order(&a, &b);
        put_in_order(&b, &c);
        put_in_order(&a, &b);
        draw_triangle(&raster, *a, *b, *c, mode == BLEND_NORMAL ? 1 : 0);
    }
}

static void mix(const struct raster *raster, const struct raster *sheet, float opacity)
{
    for (int y = 0; y < raster->height; y++) {
        for (int x = 0; x < raster->width; x += LANES) {
            lane_ints pixels = load_pixels(sheet->pixels + (ptrdiff_t)y * sheet->stride + x);
            struct colors over = {channel(pixels, 16), channel(pixels, 8), channel(pixels, 0),
                                  lanes_of(opacity)};
            blend(raster, x, y, over, 1, 0);
        }
    }
}

static void warp(const struct raster *raster, const struct raster *picture,
                 const struct homography *to_picture)
{
    const struct bitmap source = {picture->stride, picture->height, (uint8_t *)picture->pixels};
    vec2 half = {(float)picture->width / 2, (float)picture->height / 2};
    for (int y = 0; y < raster->height; y++) {
        float per_column[3];
        float at_left[3];
        for (int i = 0; i < 3; i++) {
            per_column[i] = (float)to_picture->m[i][0];
            at_left[i] =
                (float)(to_picture->m[i][0] * 0.5 + to_picture->m[i][1] * (y + 0.5) + to_picture->m[i][2]);
        }
        for (int x = 0; x < raster->width; x += LANES) {
            lanes column = lanes_counting() + (float)x;
            lanes depth = lanes_max(column * per_column[2] + at_left[2], lanes_of(1e-9f));
            lanes u = (column * per_column[0] + at_left[0]) / depth;
            lanes v = (column * per_column[1] + at_left[1]) / depth;
            lanes inside =
                cover(lanes_abs(u / half.x - 1), half.x) * cover(lanes_abs(v / half.y - 1), half.y);
            /* Red and blue change places on the way in, and again on the way out. */
            struct colors c = sample(&source, lanes_min(u, lanes_of(2 * half.x - 0.5f)) - 0.5f, v - 0.5f);
            lane_ints pixels = lanes_truncate(c.b * inside + 0.5f) << 16 |
                               lanes_truncate(c.g * inside + 0.5f) << 8 | lanes_truncate(c.r * inside + 0.5f);
            memcpy(raster->pixels + (ptrdiff_t)y * raster->stride + x, &pixels, sizeof pixels);
        }
    }
}

static void pick(const struct raster *raster, const float *across, const float *down, int count,
                 uint32_t *pixels)
{
    const struct bitmap source = {raster->stride, raster->height, (uint8_t *)raster->pixels};
    for (int i = 0; i < count; i += LANES) {
        struct colors found =
            sample(&source, lanes_min(lanes_load(across + i), lanes_of((float)raster->width - 1)),
                   lanes_load(down + i));
        lane_ints words = lanes_truncate(found.r + 0.5f) | lanes_truncate(found.g + 0.5f) << 8 |
                          lanes_truncate(found.b + 0.5f) << 16;
        memcpy(pixels + i, &words, sizeof words);
    }
}

const struct rasteriser LANES_NAME(RASTERISER) = {draw_quads, draw_triangles, mix, warp, pick};
