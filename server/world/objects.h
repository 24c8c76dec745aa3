/* Many small objects: an array for each field, in blocks of 64 near neighbours.
 *
 * A block asks the proximity grid once for all its objects, and a block at rest with nobody near is skipped.
 * The arrays are padded to whole blocks with copies of the last object. */
#pragma once

#include "proto/base/archive.h"
#include "proto/base/memory.h"
#include "server/world/grid.h"

enum { BLOCK_SIZE = 64 };

struct block {
    struct box box;
    bool is_resting;
};

struct objects {
    size_t count, block_count;
    float *x, *y;
    float *vx, *vy;
    float *home_x, *home_y;
    uint32_t *index; /* each object's number in the order it was given */
    struct block *blocks;
};

/* Puts objects at rest on `homes`, sorted along a Hilbert curve so that each block is compact. */
struct objects objects_make(struct arena *arena, const vec2 *homes, size_t count);

void objects_archive(struct objects *objects, struct archive *archive);

/* Puts a block's objects back on their homes, with no velocity. */
void objects_send_home(struct objects *objects, size_t block);
