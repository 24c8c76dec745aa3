#include "server/world/scene.h"

#include <string.h>

static const struct layer_type *type_of(const struct layer *layer)
{
    return (const struct layer_type *)layer->settings->element.schema;
}

static void gather_sheet(struct scene *scene, uint64_t id, vec2 stage_px)
{
    struct batch *batches =
        arena_array(&scene->arena, scene->layer_count * LAYER_MAX_BATCHES, sizeof *batches);
    struct sheet sheet = {.id = id, .background = scene->settings->background, .batches = batches};
    for (const struct layer *layer = scene->layers; layer < scene->layers + scene->layer_count; layer++) {
        for (size_t i = 0; i < layer->batch_count; i++)
            batches[sheet.batch_count++] = layer->batches[i];
        sheet.range_px = greater(sheet.range_px, layer->range_px);
    }
    sheet.cell_px = sheet.range_px > 0 ? grid_cell_px(stage_px, sheet.range_px) : 0;
    scene->sheet = sheet;
}

void scene_init(struct scene *scene, const struct show *show, size_t index)
{
    const struct show_scene *settings = show_scene_at(show, index);
    *scene = (struct scene){.settings = settings, .layer_count = settings->layers.count};
    scene->layers = arena_array(&scene->arena, scene->layer_count, sizeof *scene->layers);
    for (size_t i = 0; i < scene->layer_count; i++) {
        struct layer *layer = &scene->layers[i];
        layer->settings = show_layer_at(settings, i);
        layer->stage = show_stage_rect(show);
        layer->arena = &scene->arena;
        /* Seeded by name, so that adding a layer or a scene does not change the look of the others. */
        layer->random.state =
            hash_bytes((uint64_t)show->seed, layer->settings->name, strlen(layer->settings->name));
        type_of(layer)->create(layer);
    }
    gather_sheet(scene, index + 1, rect_at(show_stage_rect(show), 1, 1));
}

void scene_free(struct scene *scene)
{
    arena_free(&scene->arena);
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
