#include "server/world/layer.h"

#include <assert.h>

uint64_t layer_hash_objects(const struct layer *layer, uint64_t hash)
{
    const struct points *objects = &layer->objects;
    hash = hash_bytes(hash, objects->x, objects->count * sizeof(float));
    return hash_bytes(hash, objects->y, objects->count * sizeof(float));
}

void layer_archive(struct layer *layer, struct archive *archive)
{
    archive_value(archive, layer->random.state);
    layer_type_of(layer)->archive(layer, archive);
}

void layer_archive_nothing(struct layer *layer, struct archive *archive)
{
}

void layer_draw(struct layer *layer, struct batch batch)
{
    assert(layer->batch_count < LAYER_MAX_BATCHES * show_layer_weight(layer->settings));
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
    layer->make = layer_hash_objects(layer, 0);
    return (struct batch){.points = layer->objects, .home_x = objects->home_x, .home_y = objects->home_y};
}

const struct image *layer_picture(struct layer *layer, struct recipe recipe)
{
    return pictures_get(&layer->pictures, layer->pictures_at_hand, &recipe);
}

void layer_clear_bodies(const struct step *step, struct objects *objects, struct yielding yielding)
{
    struct shell shell;
    for (const struct visitor *v = step->visitors->items; v < step->visitors->items + step->visitors->count;
         v++)
        if (v->body && shell_make(&shell, v->body, yielding.walls))
            step->kernels->put_out(objects, &shell, yielding);
}

void layer_report_hit(const struct layer *layer, const struct step *step, vec2 at_px, float strength)
{
    if (step->hits->count < MAX_HITS_PER_TICK)
        step->hits->items[step->hits->count++] =
            (struct hit){layer->settings->name, rect_clamp(layer->stage, at_px), clamp(strength, 0, 1)};
}

void batch_use_sprite(struct batch *batch, const struct asset *sprite)
{
    if (!sprite)
        return;
    vec2 proportions = image_proportions(&sprite->image);
    batch->image = &sprite->image;
    batch->style.brush = BRUSH_IMAGE;
    batch->style.fit = sprite->image.encoding == IMAGE_FILM ? FIT_CONTAIN : FIT_STRETCH;
    batch->style.size_px.y = batch->style.size_px.x * proportions.y / proportions.x;
    batch->style.size_px = asset_limit_size(batch->style.size_px);
}
