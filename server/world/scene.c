#include "server/world/scene.h"

#include <stdlib.h>
#include <string.h>

static const struct layer_type *type_of(const struct layer *layer)
{
    return (const struct layer_type *)layer->settings->element.schema;
}

static void dress(struct scene *scene)
{
    struct sheet *sheet = &scene->sheet;
    *sheet =
        (struct sheet){.id = sheet->id, .background = scene->settings->background, .batches = scene->batches};
    for (struct layer *layer = scene->layers; layer < scene->layers + scene->layer_count; layer++) {
        layer->batch_count = 0;
        type_of(layer)->dress(layer);
        for (size_t i = 0; i < layer->batch_count; i++)
            scene->batches[sheet->batch_count++] = layer->batches[i];
        if (layer->range_px > sheet->range_px) {
            sheet->range_px = layer->range_px;
            sheet->cell_px = grid_cell_px(rect_at(layer->stage, 1, 1), layer->range_px);
        }
    }
}

static void create_layer(struct layer *layer, const struct show_layer *settings, const struct show *show)
{
    *layer = (struct layer){.settings = settings, .stage = show_stage_rect(show)};
    /* Seeded by name, so that adding a layer or a scene does not change the look of the others. */
    layer->random.state = hash_bytes((uint64_t)show->seed, settings->name, strlen(settings->name));
    layer_declare(layer, &layer->random, sizeof layer->random);
    type_of(layer)->create(layer);
}

void scene_init(struct scene *scene, const struct show *show, size_t index)
{
    const struct show_scene *settings = show_scene_at(show, index);
    *scene =
        (struct scene){.settings = settings, .layer_count = settings->layers.count, .sheet.id = index + 1};
    scene->layers = memory_zeroed(scene->layer_count, sizeof *scene->layers);
    scene->batches = memory_zeroed(scene->layer_count * LAYER_MAX_BATCHES, sizeof *scene->batches);
    for (size_t i = 0; i < scene->layer_count; i++)
        create_layer(&scene->layers[i], show_layer_at(settings, i), show);
    dress(scene);
}

void scene_free(struct scene *scene)
{
    for (size_t i = 0; i < scene->layer_count; i++)
        arena_free(&scene->layers[i].arena);
    free(scene->layers);
    free(scene->batches);
}

void scene_step(struct scene *scene, struct step step, struct grid *grid)
{
    step.tick = scene->tick++;
    for (struct layer *layer = scene->layers; layer < scene->layers + scene->layer_count; layer++) {
        if (layer->range_px > 0)
            grid_build(grid, rect_at(layer->stage, 1, 1), layer->range_px, step.visitors);
        step.grid = layer->range_px > 0 ? grid : NULL;
        type_of(layer)->step(layer, &step);
    }
}

uint64_t scene_hash(const struct scene *scene, uint64_t hash)
{
    for (const struct layer *layer = scene->layers; layer < scene->layers + scene->layer_count; layer++) {
        hash = hash_bytes(hash, layer->objects.x, layer->objects.count * sizeof(float));
        hash = hash_bytes(hash, layer->objects.y, layer->objects.count * sizeof(float));
    }
    return hash;
}
