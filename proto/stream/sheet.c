#include "proto/stream/sheet.h"

#include "proto/limits.h"
#include "proto/stream/envelope.h"
#include "proto/stream/packing.h"

#include <stdlib.h>

/* Wider than any real value, and narrow enough that no product of a few of them overflows. */
#define SANE 1e6f

void image_write(const struct image *image, struct buffer *out)
{
    buffer_u64(out, image->id);
    buffer_u8(out, (uint8_t)image->encoding);
    buffer_u8(out, (uint8_t)image->orientation);
    buffer_u32(out, (uint32_t)image->width);
    buffer_u32(out, (uint32_t)image->height);
    buffer_bytes(out, image->data, image->size);
}

static uint32_t checked(struct reader *in, uint32_t value, uint32_t min, uint32_t max)
{
    if (value >= min && value <= max)
        return value;
    in->failed = true;
    return min;
}

void image_read(struct image *image, struct reader *in)
{
    image->id = reader_u64(in);
    image->encoding = checked(in, reader_u8(in), IMAGE_RGBA, IMAGE_FILE);
    image->orientation = reader_u8(in);
    image->width = (int)checked(in, reader_u32(in), 1, MAX_IMAGE_SIDE_PX);
    image->height = (int)checked(in, reader_u32(in), 1, MAX_IMAGE_SIDE_PX);
    image->size = image->encoding == IMAGE_RGBA ? 4 * (size_t)image->width * (size_t)image->height : in->left;
    in->failed |= image->size > MAX_IMAGE_BYTES;
    image->data = reader_bytes(in, image->size);
}

/* A style's numbers, in the order in which they travel. */
static const size_t STYLE_NUMBERS[] = {
    offsetof(struct style, size_px.x),
    offsetof(struct style, size_px.y),
    offsetof(struct style, picture.x),
    offsetof(struct style, picture.y),
    offsetof(struct style, picture.width),
    offsetof(struct style, picture.height),
    offsetof(struct style, jump_px),
    offsetof(struct style, stir_speed_px_s),
    offsetof(struct style, stir_distance_px),
    offsetof(struct style, swell),
    offsetof(struct style, turn),
    offsetof(struct style, glint),
    offsetof(struct style, streak_s),
};

static void write_style(const struct style *style, struct buffer *out)
{
    buffer_u8(out, (uint8_t)style->shape);
    buffer_u8(out, (uint8_t)style->brush);
    buffer_u8(out, (uint8_t)style->blend);
    buffer_u32(out, style->run);
    for (size_t i = 0; i < COUNT_OF(STYLE_NUMBERS); i++)
        buffer_f32(out, *(const float *)((const char *)style + STYLE_NUMBERS[i]));
    buffer_u8(out, (uint8_t)style->ramp.count);
    for (int i = 0; i < style->ramp.count; i++)
        buffer_u32(out, color_pack(style->ramp.colors[i]));
}

static void read_style(struct style *style, struct reader *in)
{
    static const uint32_t shortest_run[SHAPE_COUNT] = {[SHAPE_STRIPS] = 2, [SHAPE_FILLS] = 4};
    style->shape = checked(in, reader_u8(in), 0, SHAPE_COUNT - 1);
    style->brush = checked(in, reader_u8(in), 0, BRUSH_COUNT - 1);
    style->blend = checked(in, reader_u8(in), 0, BLEND_COUNT - 1);
    style->run = checked(in, reader_u32(in), shortest_run[style->shape], BATCH_MAX_POINTS);
    for (size_t i = 0; i < COUNT_OF(STYLE_NUMBERS); i++)
        *(float *)((char *)style + STYLE_NUMBERS[i]) = reader_f32_in(in, -SANE, SANE);
    style->ramp.count = (int)checked(in, reader_u8(in), 0, PALETTE_MAX_COLORS);
    for (int i = 0; i < style->ramp.count; i++)
        style->ramp.colors[i] = color_unpack(reader_u32(in));
}

static void write_numbers(const float *numbers, size_t count, float units, struct buffer *out)
{
    uint32_t *whole = memory_zeroed(count, sizeof *whole);
    for (size_t i = 0; i < count; i++)
        whole[i] = motion_quantise(numbers[i], units);
    pack_differences(out, whole, count);
    free(whole);
}

static const float *read_numbers(struct arena *arena, size_t count, float units, struct reader *in)
{
    uint32_t *whole = memory_zeroed(count, sizeof *whole);
    unpack_differences(in, whole, count);
    float *numbers = arena_array(arena, count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = clamp((float)(int32_t)whole[i] / units, -SANE, SANE);
    free(whole);
    return numbers;
}

static void write_batch(const struct batch *batch, struct buffer *out)
{
    uint32_t count = batch->points.count;
    write_style(&batch->style, out);
    buffer_u64(out, batch->image ? batch->image->id : 0);
    buffer_u32(out, count);
    buffer_u8(out, (uint8_t)((batch->points.level ? HAS_LEVEL : 0) | (batch->home_x ? HAS_HOME : 0) |
                             (batch->scale ? HAS_SCALE : 0) | (batch->color ? HAS_COLOR : 0)));
    if (batch->home_x) {
        write_numbers(batch->home_x, count, UNITS_PER_PX, out);
        write_numbers(batch->home_y, count, UNITS_PER_PX, out);
    }
    if (batch->scale)
        write_numbers(batch->scale, count, UNITS_PER_SCALE, out);
    if (batch->color)
        pack_differences(out, batch->color, count);
}

/* All of a batch but its lists. Returns which columns it has. */
static uint8_t read_batch_head(struct batch *batch, uint64_t *image_id, struct reader *in)
{
    read_style(&batch->style, in);
    *image_id = reader_u64(in);
    batch->points.count = reader_u32(in);
    uint8_t columns = reader_u8(in);
    in->failed |= batch->style.brush == BRUSH_PIECE && !(columns & HAS_HOME);
    return columns;
}

/* A few bytes can declare millions of points, so the whole sheet is judged before any of it takes memory. */
static bool fits_a_scene(struct reader in, size_t batch_count, struct error *error)
{
    uint64_t points = 0;
    for (size_t i = 0; i < batch_count && !in.failed; i++) {
        struct batch batch;
        uint64_t image_id;
        uint8_t columns = read_batch_head(&batch, &image_id, &in);
        points += batch.points.count;
        if (batch.points.count > BATCH_MAX_POINTS || points > SHEET_MAX_POINTS)
            return error_set(error, "it has more points than a scene at the limit of 4 million objects");
        int lists =
            (columns & HAS_HOME ? 2 : 0) + (columns & HAS_SCALE ? 1 : 0) + (columns & HAS_COLOR ? 1 : 0);
        while (lists-- > 0)
            unpack_skip(&in, batch.points.count);
    }
    return !in.failed;
}

static struct batch read_batch(struct held_sheet *held, size_t index, struct reader *in)
{
    struct batch batch = {0};
    uint8_t columns = read_batch_head(&batch, &held->image_ids[index], in);
    uint32_t count = batch.points.count;
    held->motions[index] = motion_make(&held->arena, count, columns & HAS_LEVEL);
    if (columns & HAS_HOME) {
        batch.home_x = read_numbers(&held->arena, count, UNITS_PER_PX, in);
        batch.home_y = read_numbers(&held->arena, count, UNITS_PER_PX, in);
    }
    if (columns & HAS_SCALE)
        batch.scale = read_numbers(&held->arena, count, UNITS_PER_SCALE, in);
    if (columns & HAS_COLOR) {
        uint32_t *color = arena_array(&held->arena, count, sizeof *color);
        unpack_differences(in, color, count);
        batch.color = color;
    }
    return batch;
}

void sheet_write(const struct sheet *sheet, struct buffer *out)
{
    buffer_u64(out, sheet->id);
    buffer_u32(out, color_pack(sheet->background));
    buffer_f32(out, sheet->range_px);
    buffer_f32(out, sheet->cell_px);
    buffer_u32(out, (uint32_t)sheet->batch_count);
    for (size_t i = 0; i < sheet->batch_count; i++)
        write_batch(&sheet->batches[i], out);
}

void sheet_read(struct held_sheet *held, struct reader *in, struct error *error)
{
    struct sheet *sheet = &held->sheet;
    sheet->id = reader_u64(in);
    sheet->background = color_unpack(reader_u32(in));
    sheet->range_px = reader_f32_in(in, 0, SANE);
    sheet->cell_px = reader_f32_in(in, 0, SANE);
    sheet->batch_count = checked(in, reader_u32(in), 0, SHEET_MAX_BATCHES);
    in->failed |= !fits_a_scene(*in, sheet->batch_count, error);

    struct batch *batches = arena_array(&held->arena, sheet->batch_count, sizeof *batches);
    sheet->batches = batches;
    held->motions = arena_array(&held->arena, sheet->batch_count, sizeof *held->motions);
    held->image_ids = arena_array(&held->arena, sheet->batch_count, sizeof *held->image_ids);
    for (size_t i = 0; i < sheet->batch_count && !in->failed; i++)
        batches[i] = read_batch(held, i, in);
}
