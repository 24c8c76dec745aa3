/* Lists of small signed numbers, in groups of 32 that each take as few bits as their largest needs. A stretch
 * of zeros of any length takes five bytes.
 *
 * Numbers are unsigned here and wrap around, so that no input can overflow. */
#pragma once

#include "proto/base/bytes.h"

enum { GROUP_SIZE = 32 };

/* One list in progress. Set the first field and zero the second. */
struct packer {
    struct buffer *out;
    uint32_t zero_groups;
};

struct unpacker {
    struct reader *in;
    uint32_t zero_groups;
};

void packer_put(struct packer *packer, const uint32_t group[GROUP_SIZE]);
void packer_finish(struct packer *packer);

void unpacker_get(struct unpacker *unpacker, uint32_t group[GROUP_SIZE]);

/* A whole list, each number as its difference from the one before, which is small where neighbours are alike.
 */
void pack_differences(struct buffer *out, const uint32_t *values, size_t count);
void unpack_differences(struct reader *in, uint32_t *values, size_t count);
void unpack_skip(struct reader *in, size_t count);
