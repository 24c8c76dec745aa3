#include "proto/stream/sheet.h"

#include "proto/stream/ability.h"
#include "proto/stream/envelope.h"
#include "proto/stream/look.h"
#include "proto/stream/packing.h"

#include <stdlib.h>

/* As many as a scene at its limits has in x, y and level. */
enum { SHEET_MAX_NUMBERS = 3 * SHEET_MAX_POINTS };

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
        numbers[i] = clamp((float)(int32_t)whole[i] / units, -SANE_LIMIT, SANE_LIMIT);
    free(whole);
    return numbers;
}

static void write_batch(const struct batch *batch, bool is_in_trailer, struct buffer *out)
{
    uint32_t count = batch_capacity(batch);
    if (is_in_trailer) {
        look_write(STYLE_LOOK, &batch->style, NULL, out);
        buffer_u32(out, points_columns(&batch->points));
    } else {
        look_write_plain(STYLE_LOOK, &batch->style, out);
    }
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

void sheet_write(const struct sheet *sheet, struct buffer *out)
{
    buffer_u64(out, sheet->id);
    look_write_plain(SHEET_LOOK, sheet, out);
    buffer_u32(out, (uint32_t)sheet->batch_count);
    for (size_t i = 0; i < sheet->batch_count; i++)
        write_batch(batch_demands(&sheet->batches[i]) ? &(struct batch){0} : &sheet->batches[i], false, out);
    for (size_t i = 0; i < sheet->batch_count; i++) {
        if (!batch_demands(&sheet->batches[i]))
            continue;
        size_t mark = envelope_begin(out, STREAM_BATCH);
        buffer_u32(out, (uint32_t)i);
        write_batch(&sheet->batches[i], true, out);
        envelope_end(out, mark);
    }
}

/* A batch as it lies in the message. A few bytes can declare millions of points, so the whole sheet is judged
 * in this form, before any of it takes memory. */
struct outline {
    struct style style;
    bool is_in_trailer;
    uint64_t image_id;
    uint32_t count;
    unsigned columns, fixed_columns;
    struct reader lists;
};

static struct outline read_outline(bool is_in_trailer, struct reader *in)
{
    struct outline outline = {.is_in_trailer = is_in_trailer};
    (is_in_trailer ? look_read : look_read_plain)(STYLE_LOOK, &outline.style, in);
    outline.columns = is_in_trailer ? reader_u32(in) & ((1U << COLUMN_KINDS) - 1) : COLUMNS_XY;
    outline.image_id = reader_u64(in);
    outline.count = reader_u32(in);
    unsigned fixed = outline.fixed_columns = reader_u8(in);
    outline.columns |= fixed & HAS_LEVEL ? COLUMN_LEVEL : 0;
    outline.lists = *in;
    int lists = (fixed & HAS_HOME ? 2 : 0) + (fixed & HAS_SCALE ? 1 : 0) + (fixed & HAS_COLOR ? 1 : 0);
    while (lists-- > 0 && outline.count <= BATCH_MAX_POINTS)
        unpack_skip(in, outline.count);
    return outline;
}

static bool read_outlines(struct outline *outlines, size_t count, struct reader *in, struct error *error)
{
    bool fits = true;
    for (size_t i = 0; i < count && fits; i++) {
        outlines[i] = read_outline(false, in);
        fits = outlines[i].count <= BATCH_MAX_POINTS;
    }
    for (struct envelope trailer; fits && !in->failed && envelope_read(in, &trailer);) {
        if (trailer.type != STREAM_BATCH)
            continue;
        size_t i = reader_u32(&trailer.body);
        if (i < count && outlines[i].count == 0)
            outlines[i] = read_outline(true, &trailer.body);
        else
            in->failed = true;
        in->failed |= trailer.body.failed;
    }
    uint64_t points = 0;
    uint64_t numbers = 0;
    for (size_t i = 0; i < count; i++) {
        fits &= outlines[i].count <= BATCH_MAX_POINTS;
        points += outlines[i].count;
        numbers += (uint64_t)outlines[i].count * (uint64_t)__builtin_popcount(outlines[i].columns);
    }
    if (!fits || points > SHEET_MAX_POINTS || numbers > SHEET_MAX_NUMBERS)
        return error_set(error, "it has more points than a scene at the limit of 4 million objects");
    return !in->failed;
}

static void fill_in(struct outline *outline, struct arena *arena, struct batch *batch,
                    struct held_batch *held)
{
    uint32_t count = outline->count;
    *batch = (struct batch){outline->style, {count}};
    *held = (struct held_batch){motion_make(arena, count, outline->columns), outline->image_id,
                                outline->is_in_trailer};
    /* Until a frame says how many there are. */
    held->motion.count = outline->is_in_trailer ? 0 : count;
    if (outline->fixed_columns & HAS_HOME) {
        batch->home_x = read_numbers(arena, count, UNITS_PER_PX, &outline->lists);
        batch->home_y = read_numbers(arena, count, UNITS_PER_PX, &outline->lists);
    }
    if (outline->fixed_columns & HAS_SCALE)
        batch->scale = read_numbers(arena, count, UNITS_PER_SCALE, &outline->lists);
    if (outline->fixed_columns & HAS_COLOR) {
        uint32_t *color = arena_array(arena, count, sizeof *color);
        unpack_differences(&outline->lists, color, count);
        batch->color = color;
    }
}

void sheet_read(struct held_sheet *held, struct reader *in, struct error *error)
{
    struct sheet *sheet = &held->sheet;
    sheet->id = reader_u64(in);
    look_read_plain(SHEET_LOOK, sheet, in);
    size_t count = reader_u32(in);
    in->failed |= count > SHEET_MAX_BATCHES;
    if (in->failed)
        return;
    struct outline *outlines = memory_zeroed(count, sizeof *outlines);
    in->failed = !read_outlines(outlines, count, in, error);
    sheet->batch_count = in->failed ? 0 : count;
    sheet->batches = held->batches = arena_array(&held->arena, count, sizeof *held->batches);
    held->held = arena_array(&held->arena, count, sizeof *held->held);
    for (size_t i = 0; i < sheet->batch_count; i++)
        fill_in(&outlines[i], &held->arena, &held->batches[i], &held->held[i]);
    free(outlines);
}

bool batch_can_be_drawn(const struct batch *batch, const struct motion *motion)
{
    static const uint32_t shortest_run[SHAPE_COUNT] = {
        [SHAPE_STRIPS] = 2, [SHAPE_FILLS] = 4, [SHAPE_FIELD] = 2};
    const struct style *style = &batch->style;
    if (shape_is_shader(style->shape))
        return style->blend < BLEND_COUNT && style->picture.width >= 1 && style->picture.height >= 1;
    if (style->shape == SHAPE_FIELD && (style->run > MAX_FIELD_SIDE || motion->count < 2 * style->run ||
                                        motion->count > style->run * MAX_FIELD_SIDE ||
                                        style->picture.width < 1 || style->picture.height < 1))
        return false;
    return style->shape < SHAPE_COUNT && style->brush < BRUSH_COUNT && style->blend < BLEND_COUNT &&
           style->run >= shortest_run[style->shape] && (style->brush != BRUSH_PIECE || batch->home_x) &&
           (style->shape == SHAPE_FIELD ? motion->value.value != NULL : motion->x.value && motion->y.value);
}
