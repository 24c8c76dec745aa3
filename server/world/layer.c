#include "server/world/layer.h"

#include <assert.h>

void layer_draw(struct layer *layer, struct batch batch)
{
    assert(layer->batch_count < LAYER_MAX_BATCHES);
    struct palette *ramp = &batch.style.ramp;
    if (ramp->count == 0)
        *ramp = (struct palette){{COLOR_WHITE}, 1};
    for (int i = 0; i < ramp->count; i++)
        ramp->colors[i].a *= layer->settings->opacity;
    if (layer->settings->blend == BLEND_ADD)
        batch.style.blend = BLEND_ADD;
    layer->batches[layer->batch_count++] = batch;
}

struct batch layer_adopt_objects(struct layer *layer, const struct objects *objects)
{
    layer->objects = (struct points){.count = (uint32_t)objects->count, .x = objects->x, .y = objects->y};
    layer->index = objects->index;
    return (struct batch){.points = layer->objects, .home_x = objects->home_x, .home_y = objects->home_y};
}

const struct image *layer_adopt_bitmap(struct layer *layer, struct bitmap bitmap)
{
    struct image *image = arena_array(layer->arena, 1, sizeof *image);
    *image = (struct image){
        .id = hash_bytes((uint64_t)bitmap.width, bitmap.pixels, bitmap_size(&bitmap)) | 1,
        .encoding = IMAGE_RGBA,
        .width = bitmap.width,
        .height = bitmap.height,
        .orientation = 1,
        .data = arena_adopt(layer->arena, bitmap.pixels),
        .size = bitmap_size(&bitmap),
    };
    return image;
}
