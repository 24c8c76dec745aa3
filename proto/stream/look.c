#include "proto/stream/look.h"

#include <string.h>

#define LOOK_FIELD(kind, type, member) kind, offsetof(type, member), sizeof(((type *)0)->member)
#define STYLE(kind, member) LOOK_FIELD(kind, struct style, member)
/* A field has 255 bytes at most. */
#define INPUTS_FIELD(quarter)                                                         \
    {                                                                                 \
        LOOK_NUMBERS, offsetof(struct style, inputs[(quarter)*STYLE_MAX_INPUTS / 4]), \
            STYLE_MAX_INPUTS / 4 * sizeof(float), true, true                          \
    }

const struct look_field STYLE_LOOK[] = {
    {STYLE(LOOK_CHOICE, shape)},
    {STYLE(LOOK_CHOICE, brush)},
    {STYLE(LOOK_CHOICE, blend)},
    {STYLE(LOOK_WHOLE, run)},
    {STYLE(LOOK_NUMBERS, size_px)},
    {STYLE(LOOK_NUMBERS, picture)},
    {STYLE(LOOK_NUMBERS, jump_px)},
    {STYLE(LOOK_NUMBERS, stir_speed_px_s)},
    {STYLE(LOOK_NUMBERS, stir_distance_px)},
    {STYLE(LOOK_NUMBERS, swell)},
    {STYLE(LOOK_NUMBERS, turn)},
    {STYLE(LOOK_NUMBERS, glint)},
    {STYLE(LOOK_NUMBERS, streak_s)},
    {STYLE(LOOK_RAMP, ramp)},
    {STYLE(LOOK_WHOLE, frames_across), .is_later = true},
    {STYLE(LOOK_WHOLE, frames_down), .is_later = true},
    {STYLE(LOOK_WHOLE, owner), .is_later = true, .is_for_shaders = true},
    INPUTS_FIELD(0),
    INPUTS_FIELD(1),
    INPUTS_FIELD(2),
    INPUTS_FIELD(3),
    {STYLE(LOOK_CHOICE, fit), .is_later = true},
    {STYLE(LOOK_NUMBERS, relief), .is_later = true},
    {LOOK_END},
};

const struct look_field SHEET_LOOK[] = {
    {LOOK_FIELD(LOOK_COLOR, struct sheet, background)},
    {LOOK_FIELD(LOOK_NUMBERS, struct sheet, range_px)},
    {LOOK_FIELD(LOOK_NUMBERS, struct sheet, cell_px)},
    {LOOK_FIELD(LOOK_WHOLE, struct sheet, film_ticks), .is_later = true},
    {LOOK_FIELD(LOOK_WHOLE, struct sheet, owner), .is_later = true},
    {LOOK_END},
};

static void write_value(const struct look_field *field, const void *owner, struct buffer *out)
{
    const void *value = (const char *)owner + field->offset;
    const struct palette *ramp = value;
    if (field->kind == LOOK_CHOICE)
        buffer_u8(out, (uint8_t) * (const uint32_t *)value);
    else if (field->kind == LOOK_WHOLE)
        buffer_u32(out, *(const uint32_t *)value);
    else if (field->kind == LOOK_COLOR)
        buffer_u32(out, color_pack(*(const struct color *)value));
    else if (field->kind == LOOK_RAMP)
        buffer_u8(out, (uint8_t)ramp->count);
    for (int i = 0; field->kind == LOOK_RAMP && i < ramp->count; i++)
        buffer_u32(out, color_pack(ramp->colors[i]));
    for (size_t i = 0; field->kind == LOOK_NUMBERS && i < field->size / sizeof(float); i++)
        buffer_f32(out, ((const float *)value)[i]);
}

static void read_ramp(struct palette *ramp, struct reader *in)
{
    int count = reader_u8(in);
    in->failed |= count > PALETTE_MAX_COLORS;
    *ramp = (struct palette){.count = in->failed ? 0 : count};
    for (int i = 0; i < ramp->count; i++)
        ramp->colors[i] = color_unpack(reader_u32(in));
}

static void read_value(const struct look_field *field, void *owner, struct reader *in)
{
    void *value = (char *)owner + field->offset;
    if (field->kind == LOOK_CHOICE)
        *(uint32_t *)value = reader_u8(in);
    else if (field->kind == LOOK_WHOLE)
        *(uint32_t *)value = reader_u32(in);
    else if (field->kind == LOOK_COLOR)
        *(struct color *)value = color_unpack(reader_u32(in));
    else if (field->kind == LOOK_RAMP)
        read_ramp(value, in);
    for (size_t i = 0; field->kind == LOOK_NUMBERS && i < field->size / sizeof(float); i++)
        ((float *)value)[i] = reader_f32_in(in, -SANE_LIMIT, SANE_LIMIT);
}

bool look_write(const struct look_field *look, const void *now, const void *before, struct buffer *out)
{
    size_t start = out->size;
    for (const struct look_field *field = look; field->kind; field++) {
        if (field->is_for_shaders && !shape_is_shader(((const struct style *)now)->shape))
            continue;
        if (before &&
            memcmp((const char *)now + field->offset, (const char *)before + field->offset, field->size) == 0)
            continue;
        buffer_u8(out, (uint8_t)(field - look + 1));
        buffer_u8(out, 0);
        size_t mark = out->size;
        write_value(field, now, out);
        out->data[mark - 1] = (uint8_t)(out->size - mark);
    }
    buffer_u8(out, 0);
    return out->size > start + 1;
}

void look_read(const struct look_field *look, void *owner, struct reader *in)
{
    size_t known = 0;
    while (look[known].kind)
        known++;
    for (size_t tag; (tag = reader_u8(in)) != 0;) {
        size_t length = reader_u8(in);
        const uint8_t *bytes = reader_bytes(in, length);
        if (in->failed || tag > known)
            continue;
        struct reader value = reader_over(bytes, length);
        read_value(&look[tag - 1], owner, &value);
        in->failed |= value.failed;
    }
}

void look_write_plain(const struct look_field *look, const void *owner, struct buffer *out)
{
    for (; look->kind && !look->is_later; look++)
        write_value(look, owner, out);
}

void look_read_plain(const struct look_field *look, void *owner, struct reader *in)
{
    for (; look->kind && !look->is_later; look++)
        read_value(look, owner, in);
}
