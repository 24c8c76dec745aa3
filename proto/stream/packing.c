#include "proto/stream/packing.h"

#include <string.h>

/* 0, -1, 1, -2 ... become 0, 1, 2, 3 ... */
static uint32_t fold_sign(uint32_t value)
{
    return value << 1 ^ -(value >> 31);
}

static uint32_t unfold_sign(uint32_t folded)
{
    return folded >> 1 ^ -(folded & 1);
}

void packer_finish(struct packer *packer)
{
    if (packer->zero_groups == 0)
        return;
    buffer_u8(packer->out, 0);
    buffer_u32(packer->out, packer->zero_groups);
    packer->zero_groups = 0;
}

/* They must fill whole words. A word is stored until it is full, since a branch on that would be
 * mispredicted. */
static inline void put_bits(uint8_t *out, const uint32_t *numbers, size_t count, unsigned width)
{
    uint64_t bits = 0;
    size_t written = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t *word = out + written / 32 * sizeof(uint32_t);
        bits = bits << width | numbers[i];
        written += width;
        store_u32(word, (uint32_t)(bits >> written % 32));
    }
}

void packer_put(struct packer *packer, const uint32_t group[GROUP_SIZE])
{
    uint32_t folded[GROUP_SIZE];
    uint32_t all_bits = 0;
    for (int i = 0; i < GROUP_SIZE; i++) {
        folded[i] = fold_sign(group[i]);
        all_bits |= folded[i];
    }
    if (all_bits == 0) {
        packer->zero_groups++;
        return;
    }
    packer_finish(packer);

    unsigned width = 32 - (unsigned)__builtin_clz(all_bits);
    uint8_t *out = buffer_extend(packer->out, 1 + width * sizeof(uint32_t));
    *out++ = (uint8_t)width;
    if (width > 8) {
        put_bits(out, folded, GROUP_SIZE, width);
        return;
    }
    /* Motion is nearly always this narrow, so four numbers go as one. */
    uint32_t fours[GROUP_SIZE / 4];
    for (size_t i = 0; i < GROUP_SIZE; i += 4)
        fours[i / 4] =
            ((folded[i] << width | folded[i + 1]) << width | folded[i + 2]) << width | folded[i + 3];
    put_bits(out, fours, GROUP_SIZE / 4, 4 * width);
}

/* Returns 0 within a stretch of zeros, and after a failure. */
static unsigned next_width(struct unpacker *unpacker)
{
    if (unpacker->zero_groups == 0) {
        unsigned width = reader_u8(unpacker->in);
        if (width >= 1 && width <= 32)
            return width;
        unpacker->zero_groups = reader_u32(unpacker->in);
        unpacker->in->failed |= width != 0 || unpacker->zero_groups == 0;
    }
    unpacker->zero_groups--;
    return 0;
}

void unpacker_get(struct unpacker *unpacker, uint32_t group[GROUP_SIZE])
{
    unsigned width = next_width(unpacker);
    const uint8_t *words = reader_bytes(unpacker->in, width * sizeof(uint32_t));
    if (width == 0 || !words) {
        memset(group, 0, GROUP_SIZE * sizeof *group);
        return;
    }
    uint32_t mask = UINT32_MAX >> (32 - width);
    uint64_t bits = 0;
    unsigned held = 0;
    for (int i = 0; i < GROUP_SIZE; i++) {
        if (held < width) {
            bits = bits << 32 | load_u32(words);
            words += sizeof(uint32_t);
            held += 32;
        }
        held -= width;
        group[i] = unfold_sign((uint32_t)(bits >> held) & mask);
    }
}

void pack_differences(struct buffer *out, const uint32_t *values, size_t count)
{
    struct packer packer = {.out = out};
    uint32_t previous = 0;
    for (size_t first = 0; first < count; first += GROUP_SIZE) {
        uint32_t group[GROUP_SIZE] = {0};
        for (size_t i = first; i < first + GROUP_SIZE && i < count; i++) {
            group[i - first] = values[i] - previous;
            previous = values[i];
        }
        packer_put(&packer, group);
    }
    packer_finish(&packer);
}

void unpack_differences(struct reader *in, uint32_t *values, size_t count)
{
    struct unpacker unpacker = {.in = in};
    uint32_t value = 0;
    for (size_t first = 0; first < count; first += GROUP_SIZE) {
        uint32_t group[GROUP_SIZE];
        unpacker_get(&unpacker, group);
        for (size_t i = first; i < first + GROUP_SIZE && i < count; i++) {
            value += group[i - first];
            values[i] = value;
        }
    }
}

void unpack_skip(struct reader *in, size_t count)
{
    struct unpacker unpacker = {.in = in};
    for (size_t first = 0; first < count && !in->failed; first += GROUP_SIZE)
        reader_bytes(in, next_width(&unpacker) * sizeof(uint32_t));
}
