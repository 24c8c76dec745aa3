#include "server/world/scene.h"

#include <stdlib.h>
#include <string.h>

static const struct layer_type *type_of(const struct layer *layer)
{
    return (const struct layer_type *)layer->settings->element.schema;
}

static bool is_same_batch(const struct batch *a, const struct batch *b)
{
    /* A style is all four-byte fields, and the very same bits are what is asked. */
    return hash_bytes(0, &a->style, sizeof a->style) == hash_bytes(0, &b->style, sizeof b->style) &&
           a->image == b->image && a->points.x == b->points.x && a->points.count == b->points.count &&
           a->color == b->color;
}

/* Returns whether the sheet has changed. */
static bool dress(struct scene *scene)
{
    struct batch *batches = memory_zeroed(scene->layer_count * LAYER_MAX_BATCHES, sizeof *batches);
    struct sheet sheet = {
        .id = scene->sheet.id, .background = scene->settings->background, .batches = batches};
    for (size_t i = 0; i < scene->layer_count; i++) {
        struct layer *layer = scene->layers[i];
        layer->batch_count = 0;
        type_of(layer)->dress(layer);
        for (size_t j = 0; j < layer->batch_count; j++)
            batches[sheet.batch_count++] = layer->batches[j];
        if (layer->range_px > sheet.range_px) {
            sheet.range_px = layer->range_px;
            sheet.cell_px = grid_cell_px(rect_at(layer->stage, 1, 1), layer->range_px);
        }
    }
    bool is_same = sheet.id != 0 && sheet.batch_count == scene->sheet.batch_count &&
                   sheet.range_px == scene->sheet.range_px &&
                   color_pack(sheet.background) == color_pack(scene->sheet.background);
    for (size_t i = 0; i < sheet.batch_count && is_same; i++)
        is_same = is_same_batch(&batches[i], &scene->batches[i]);
    free(scene->batches);
    scene->batches = batches;
    scene->sheet = sheet;
    return !is_same;
}

static uint64_t origin_of(const struct show_layer *settings, const struct show *show)
{
    const uint64_t more[] = {(uint64_t)show->seed, (uint64_t)show->stage.width_px,
                             (uint64_t)show->stage.height_px, settings->object_count};
    return hash_bytes(hash_bytes(schema_fingerprint(&settings->element, false), more, sizeof more),
                      settings->name, strlen(settings->name));
}

static struct layer *layer_create(const struct show_layer *settings, const struct show *show)
{
    struct layer *layer = memory_zeroed(1, sizeof *layer);
    *layer = (struct layer){
        .settings = settings, .stage = show_stage_rect(show), .origin = origin_of(settings, show)};
    /* Seeded by name, so that adding a layer or a scene does not change the look of the others. */
    layer->random.state = hash_bytes((uint64_t)show->seed, settings->name, strlen(settings->name));
    layer_declare(layer, &layer->random, sizeof layer->random);
    type_of(layer)->create(layer);
    return layer;
}

static void destroy_layers(struct layer **layers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (layers[i])
            arena_free(&layers[i]->arena);
        free(layers[i]);
    }
}

void scene_follow(struct scene *scene, const struct show *show, size_t index, uint64_t sheet_id)
{
    struct scene before = *scene;
    bool has_new_layer = false;
    scene->settings = show_scene_at(show, index);
    scene->layer_count = scene->settings->layers.count;
    for (size_t i = 0; i < scene->layer_count; i++) {
        const struct show_layer *settings = show_layer_at(scene->settings, i);
        uint64_t origin = origin_of(settings, show);
        size_t old = 0;
        while (old < before.layer_count && !(before.layers[old] && before.layers[old]->origin == origin))
            old++;
        has_new_layer |= old == before.layer_count;
        scene->layers[i] = old < before.layer_count ? before.layers[old] : layer_create(settings, show);
        scene->layers[i]->settings = settings;
        if (old < before.layer_count)
            before.layers[old] = NULL;
    }
    if (dress(scene) || has_new_layer)
        scene->sheet.id = sheet_id;
    destroy_layers(before.layers, before.layer_count);
}

void scene_free(struct scene *scene)
{
    destroy_layers(scene->layers, scene->layer_count);
    free(scene->batches);
}

void scene_step(struct scene *scene, struct step step, struct grid *grid)
{
    step.tick = scene->tick++;
    for (size_t i = 0; i < scene->layer_count; i++) {
        struct layer *layer = scene->layers[i];
        if (layer->range_px > 0)
            grid_build(grid, rect_at(layer->stage, 1, 1), layer->range_px, step.visitors);
        step.grid = layer->range_px > 0 ? grid : NULL;
        type_of(layer)->step(layer, &step);
    }
}

uint64_t scene_hash(const struct scene *scene, uint64_t hash)
{
    for (size_t i = 0; i < scene->layer_count; i++) {
        const struct points *objects = &scene->layers[i]->objects;
        hash = hash_bytes(hash, objects->x, objects->count * sizeof(float));
        hash = hash_bytes(hash, objects->y, objects->count * sizeof(float));
    }
    return hash;
}

void scene_archive(struct scene *scene, struct archive *archive)
{
    archive_field(archive, scene->tick);
    archive_check_range(archive, scene->tick);
    for (size_t i = 0; i < scene->layer_count; i++)
        for (size_t v = 0; v < scene->layers[i]->variable_count; v++)
            archive_bytes(archive, scene->layers[i]->variables[v].data, scene->layers[i]->variables[v].size);
}
