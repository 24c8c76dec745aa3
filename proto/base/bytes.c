#include "proto/base/bytes.h"

#include "proto/base/memory.h"
#include "proto/base/text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t reader_u64(struct reader *in)
{
    uint64_t high = reader_u32(in);
    return high << 32 | reader_u32(in);
}

float reader_f32(struct reader *in)
{
    uint32_t bits = reader_u32(in);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double reader_f64(struct reader *in)
{
    uint64_t bits = reader_u64(in);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

float reader_f32_in(struct reader *in, float min, float max)
{
    float value = reader_f32(in);
    if (value >= min && value <= max)
        return value;
    in->failed = true;
    return min;
}

const char *reader_text(struct reader *in)
{
    const uint8_t *text = reader_bytes(in, in->left ? strnlen((const char *)in->at, in->left) + 1 : 1);
    return text ? (const char *)text : "";
}

void reader_name(struct reader *in, char *name, size_t capacity)
{
    uint8_t length = reader_u8(in);
    const uint8_t *bytes = reader_bytes(in, length);
    snprintf(name, capacity, "%.*s", bytes ? length : 0, bytes ? (const char *)bytes : "");
    text_make_printable(name);
}

uint8_t *buffer_extend(struct buffer *out, size_t size)
{
    out->data = memory_reserve(out->data, &out->capacity, out->size + size, 1);
    out->size += size;
    return out->data + out->size - size;
}

void buffer_bytes(struct buffer *out, const void *data, size_t size)
{
    if (size > 0)
        memcpy(buffer_extend(out, size), data, size);
}

void buffer_u8(struct buffer *out, uint8_t value)
{
    *buffer_extend(out, 1) = value;
}

void buffer_u32(struct buffer *out, uint32_t value)
{
    store_u32(buffer_extend(out, 4), value);
}

void buffer_u64(struct buffer *out, uint64_t value)
{
    buffer_u32(out, (uint32_t)(value >> 32));
    buffer_u32(out, (uint32_t)value);
}

void buffer_f32(struct buffer *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    buffer_u32(out, bits);
}

void buffer_name(struct buffer *out, const char *name)
{
    buffer_u8(out, (uint8_t)strlen(name));
    buffer_bytes(out, name, strlen(name));
}

void buffer_printf(struct buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    assert(length >= 0);

    size_t size = (size_t)length + 1;
    va_start(arguments, format);
    vsnprintf((char *)buffer_extend(out, size), size, format, arguments);
    va_end(arguments);
    out->size--;
}

char *buffer_text(struct buffer *out)
{
    buffer_u8(out, 0);
    out->size--;
    return (char *)out->data;
}

bool buffer_equal(const struct buffer *a, const struct buffer *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

void buffer_drop_front(struct buffer *out, size_t size)
{
    assert(size <= out->size);
    out->size -= size;
    if (size > 0 && out->size > 0)
        memmove(out->data, out->data + size, out->size);
}

void buffer_free(struct buffer *out)
{
    free(out->data);
    *out = (struct buffer){0};
}
