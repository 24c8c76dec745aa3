#include "server/world/objects.h"

#include <stdlib.h>

enum { CURVE_BITS = 12, CACHE_LINE = 64 };

/* How far along a Hilbert curve through a square of 2^CURVE_BITS cells a side the cell lies. */
static uint32_t hilbert_distance(uint32_t x, uint32_t y)
{
    uint32_t distance = 0;
    for (int bit = CURVE_BITS - 1; bit >= 0; bit--) {
        uint32_t right = x >> bit & 1;
        uint32_t lower = y >> bit & 1;
        distance = distance << 2 | ((3 * right) ^ lower);
        if (!lower) {
            uint32_t mirror = right ? UINT32_MAX : 0;
            uint32_t swapped = x ^ mirror;
            x = y ^ mirror;
            y = swapped;
        }
    }
    return distance;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* Each key is a distance along the curve above an index, so no two are equal and any sort gives one order. */
static uint64_t *sorted_keys(const vec2 *points, size_t count)
{
    struct box bounds = BOX_EMPTY;
    for (size_t i = 0; i < count; i++)
        bounds = box_including(bounds, points[i], 0);
    vec2 size = vec2_sub(bounds.max, bounds.min);
    float cells_per_px = ((1 << CURVE_BITS) - 1) / greater(greater(size.x, size.y), 1);

    uint64_t *keys = memory_zeroed(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        vec2 cell = vec2_scale(vec2_sub(points[i], bounds.min), cells_per_px);
        keys[i] = (uint64_t)hilbert_distance((uint32_t)cell.x, (uint32_t)cell.y) << 32 | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    return keys;
}

struct objects objects_make(struct arena *arena, const vec2 *homes, size_t count)
{
    struct objects objects = {.count = count, .block_count = (count + BLOCK_SIZE - 1) / BLOCK_SIZE};
    size_t padded = objects.block_count * BLOCK_SIZE;
    float **fields[] = {&objects.x, &objects.y, &objects.vx, &objects.vy, &objects.home_x, &objects.home_y};
    /* On cache lines, so that no vector straddles two. */
    char *slab = arena_array(arena, COUNT_OF(fields) * padded * sizeof(float) + CACHE_LINE, 1);
    slab += -(uintptr_t)slab % CACHE_LINE;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = (float *)(void *)slab + i * padded;
    objects.index = arena_array(arena, padded, sizeof *objects.index);
    objects.blocks = arena_array(arena, objects.block_count, sizeof *objects.blocks);

    uint64_t *keys = sorted_keys(homes, count);
    for (size_t i = 0; i < padded; i++) {
        uint32_t index = objects.index[i] = (uint32_t)keys[i < count ? i : count - 1];
        objects.home_x[i] = homes[index].x;
        objects.home_y[i] = homes[index].y;
    }
    free(keys);
    for (size_t block = 0; block < objects.block_count; block++)
        objects_send_home(&objects, block);
    return objects;
}

void objects_send_home(struct objects *objects, size_t block)
{
    struct box box = BOX_EMPTY;
    for (size_t i = block * BLOCK_SIZE; i < (block + 1) * BLOCK_SIZE; i++) {
        objects->x[i] = objects->home_x[i];
        objects->y[i] = objects->home_y[i];
        objects->vx[i] = objects->vy[i] = 0;
        box = box_including(box, (vec2){objects->x[i], objects->y[i]}, 0);
    }
    objects->blocks[block].box = box;
}

#define S struct block
static const struct layout BLOCK_LAYOUT =
    LAYOUT(S, FIELD(S, box.min), FIELD(S, box.max), FIELD(S, is_resting));
#undef S

void objects_archive(struct objects *objects, struct archive *archive)
{
    size_t padded = objects->block_count * BLOCK_SIZE;
    archive_array(archive, objects->x, padded);
    archive_array(archive, objects->y, padded);
    archive_array(archive, objects->vx, padded);
    archive_array(archive, objects->vy, padded);
    archive_records(archive, &BLOCK_LAYOUT, objects->blocks, objects->block_count);
}
