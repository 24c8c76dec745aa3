/* Big-endian bytes in and out.
 *
 * A reader borrows its bytes. Its failure sticks and every later read gives zero, so a decoder checks once.
 * A buffer owns its bytes and grows as it is written; a zeroed one is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct reader {
    const uint8_t *at;
    size_t left;
    bool failed;
};

static inline struct reader reader_over(const void *data, size_t size)
{
    return (struct reader){.at = data, .left = size};
}

/* Steps over `size` bytes and returns them, or NULL if there are not that many. */
static inline const uint8_t *reader_bytes(struct reader *in, size_t size)
{
    if (in->failed || size > in->left) {
        in->failed = true;
        return NULL;
    }
    const uint8_t *bytes = in->at;
    in->at += size;
    in->left -= size;
    return bytes;
}

static inline uint32_t load_u32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline void store_u32(uint8_t *bytes, uint32_t value)
{
    bytes[0] = (uint8_t)(value >> 24);
    bytes[1] = (uint8_t)(value >> 16);
    bytes[2] = (uint8_t)(value >> 8);
    bytes[3] = (uint8_t)value;
}

static inline uint8_t reader_u8(struct reader *in)
{
    const uint8_t *bytes = reader_bytes(in, 1);
    return bytes ? bytes[0] : 0;
}

static inline uint32_t reader_u32(struct reader *in)
{
    const uint8_t *bytes = reader_bytes(in, 4);
    return bytes ? load_u32(bytes) : 0;
}

uint64_t reader_u64(struct reader *in);
float reader_f32(struct reader *in);
double reader_f64(struct reader *in);
/* Fails the reader unless the value lies in min..max, which NaN never does. */
float reader_f32_in(struct reader *in, float min, float max);
/* Text that ends in a zero, where it lies. Empty after a failure. */
const char *reader_text(struct reader *in);
/* A byte for its length, and text. It copies as much as fits, made printable. */
void reader_name(struct reader *in, char *name, size_t capacity);

struct buffer {
    uint8_t *data;
    size_t size, capacity;
};

/* Appends `size` bytes for the caller to fill. The pointer holds until the next write. */
uint8_t *buffer_extend(struct buffer *out, size_t size);
void buffer_bytes(struct buffer *out, const void *data, size_t size);
void buffer_u8(struct buffer *out, uint8_t value);
void buffer_u32(struct buffer *out, uint32_t value);
void buffer_u64(struct buffer *out, uint64_t value);
void buffer_f32(struct buffer *out, float value);
/* As reader_name() reads it, and so of 255 bytes at most. */
void buffer_name(struct buffer *out, const char *name);
/* Appends text. A NUL follows it, outside `size`. */
__attribute__((format(printf, 2, 3))) void buffer_printf(struct buffer *out, const char *format, ...);
/* The contents as a C string, valid until the next write. */
char *buffer_text(struct buffer *out);
bool buffer_equal(const struct buffer *a, const struct buffer *b);
void buffer_drop_front(struct buffer *out, size_t size);
void buffer_free(struct buffer *out);
