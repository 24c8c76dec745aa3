#include "server/world/workshop.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void layer_destroy(struct layer *layer)
{
    if (!layer)
        return;
    if (layer->destroy)
        layer->destroy(layer);
    for (size_t i = 0; i < layer->caption_count; i++)
        caption_free(&layer->captions[i]);
    buffer_free(&layer->beginning);
    pictures_free(&layer->pictures);
    arena_free(&layer->arena);
    free(layer);
}

struct workshop *workshop_create(const struct show *show)
{
    struct workshop *workshop = memory_zeroed(1, sizeof *workshop);
    workshop->show = show_hold(show);
    return workshop;
}

void workshop_destroy(struct workshop *workshop)
{
    for (size_t i = 0; i < workshop->count; i++)
        layer_destroy(workshop->layers[i]);
    free(workshop->layers);
    pictures_free(&workshop->pictures);
    show_release(workshop->show);
    free(workshop);
}

static void keep(struct workshop *workshop, struct layer *layer)
{
    workshop->layers =
        memory_reserve(workshop->layers, &workshop->capacity, workshop->count + 1, sizeof(struct layer *));
    workshop->layers[workshop->count++] = layer;
}

void workshop_order(struct workshop *workshop, const struct show_layer *settings)
{
    assert(workshop->ordered == workshop->count);
    struct layer *layer = memory_zeroed(1, sizeof *layer);
    *layer = (struct layer){.settings = settings, .stage = show_stage_rect(workshop->show)};
    /* Seeded by name, so that adding a layer or a scene does not change the look of the others. */
    layer->random.state = hash_bytes((uint64_t)workshop->show->seed, settings->name, strlen(settings->name));
    keep(workshop, layer);
    workshop->ordered++;
}

bool workshop_build_next(struct workshop *workshop)
{
    if (workshop->built == workshop->ordered)
        return false;
    struct layer *layer = workshop->layers[workshop->built++];
    layer->batches = layer_array(layer, LAYER_MAX_BATCHES * show_layer_weight(layer->settings), struct batch);
    layer->pictures_at_hand = &workshop->pictures;
    if (layer_type_of(layer)->create)
        layer_type_of(layer)->create(layer);
    layer->pictures_at_hand = NULL;
    if (layer->settings->may_reset)
        layer_archive(
            layer, &(struct archive){ARCHIVE_SAVE, layer_type_of(layer)->archive_version, &layer->beginning});
    return true;
}

struct layer *workshop_take(struct workshop *workshop)
{
    assert(workshop->taken < workshop->ordered);
    if (workshop->taken == workshop->built)
        workshop_build_next(workshop);
    struct layer *layer = workshop->layers[workshop->taken];
    workshop->layers[workshop->taken++] = NULL;
    return layer;
}

void workshop_retire(struct workshop *workshop, struct layer *layer)
{
    if (workshop && layer)
        keep(workshop, layer);
    else
        layer_destroy(layer);
}
