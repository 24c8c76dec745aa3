#include "server/world/scene.h"

#include "proto/stream/ability.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SCENE_VERSION = 2 };

/* In order of how much has to be sent. */
enum difference { SAME, OTHER_LOOK, OTHER_LINEAGE };

/* The image that a batch had may be gone by now. */
static unsigned demands_but_for_image(struct batch batch)
{
    batch.image = NULL;
    return batch_demands(&batch);
}

static enum difference compare_batches(const struct batch *a, const struct batch *b)
{
    if ((a->image != b->image && !a->swaps_image) || a->points.x != b->points.x ||
        batch_capacity(a) != batch_capacity(b) || a->color != b->color ||
        demands_but_for_image(*a) != demands_but_for_image(*b))
        return OTHER_LINEAGE;
    /* A style is all four-byte fields, and the very same bits are what is asked. */
    return hash_bytes(0, &a->style, sizeof a->style) == hash_bytes(0, &b->style, sizeof b->style)
               ? SAME
               : OTHER_LOOK;
}

/* Returns how they differ from those that were there, or `difference` if that is more. */
static enum difference add_batches(struct scene *scene, const struct batch *batches, size_t count,
                                   enum difference difference)
{
    for (size_t i = 0; i < count; i++) {
        struct batch *batch = &scene->batches[scene->sheet.batch_count++];
        struct batch before = *batch;
        *batch = batches[i];
        scene->sheet.swaps += batch->image != before.image;
        scene->has_film |= batch->image && batch->image->encoding == IMAGE_FILM;
        /* Another scene may have a layer of the same name. */
        if (shape_is_shader(batch->style.shape))
            batch->style.owner = (uint32_t)hash_bytes(batch->style.owner, scene->settings->name,
                                                      strlen(scene->settings->name));
        enum difference own = compare_batches(&before, batch);
        difference = own > difference ? own : difference;
    }
    return difference;
}

static enum difference add_transition(struct scene *scene, enum difference difference)
{
    const struct shading *transition = scene->settings->transition;
    struct batch batches[LAYER_MAX_BATCHES];
    if (!transition->shader || scene->sheet.batch_count + LAYER_MAX_BATCHES > SHEET_MAX_BATCHES)
        return difference;
    struct style style = {SHAPE_TRANSITION, .picture = scene->stage};
    return add_batches(scene, batches, shading_draw(transition, style, (struct points){0}, batches),
                       difference);
}

static enum difference dress(struct scene *scene)
{
    const struct sheet before = scene->sheet;
    struct sheet *sheet = &scene->sheet;
    *sheet = (struct sheet){before.id,
                            before.lineage,
                            scene->settings->background,
                            .batches = scene->batches,
                            .is_restyled = before.is_restyled,
                            .film_ticks = before.film_ticks,
                            .swaps = before.swaps};
    sheet->owner = (uint32_t)hash_bytes(0, scene->settings->name, strlen(scene->settings->name));
    scene->has_film = scene->has_captions = false;
    enum difference difference = SAME;
    for (size_t i = 0; i < scene->layer_count; i++) {
        struct layer *layer = scene->layers[i];
        layer->batch_count = 0;
        layer->loop = (struct cue){0};
        layer->wants_dress = false;
        layer_type_of(layer)->dress(layer);
        scene->has_captions |= layer->caption_count > 0;
        difference = add_batches(scene, layer->batches, layer->batch_count, difference);
        if (layer->range_px > sheet->range_px) {
            sheet->range_px = layer->range_px;
            sheet->cell_px = grid_cell_px(rect_at(layer->stage, 1, 1), layer->range_px);
        }
    }
    difference = add_transition(scene, difference);
    if (before.id == 0 || sheet->batch_count != before.batch_count)
        return OTHER_LINEAGE;
    bool is_same =
        sheet->range_px == before.range_px && color_pack(sheet->background) == color_pack(before.background);
    return difference == SAME && !is_same ? OTHER_LOOK : difference;
}

/* A renderer that cannot follow looks catches up whenever the id changes. */
static void name_sheet(struct sheet *sheet, enum difference difference, bool may_rename, uint64_t id)
{
    sheet->is_restyled |= difference == OTHER_LOOK;
    if (difference == OTHER_LINEAGE)
        sheet->lineage = id;
    if (difference == OTHER_LINEAGE || (may_rename && sheet->is_restyled)) {
        sheet->id = id;
        sheet->is_restyled = false;
    }
}

void scene_redress(struct scene *scene, uint64_t sheet_id, bool is_released)
{
    name_sheet(&scene->sheet, dress(scene), is_released, sheet_id);
}

/* The place of the layer that can carry on with these settings, or the number of layers. */
static size_t find_layer(const struct scene *scene, const struct show_layer *settings)
{
    size_t i = 0;
    while (i < scene->layer_count &&
           !(scene->layers[i] && scene->layers[i]->settings->origin == settings->origin))
        i++;
    return i;
}

/* One that carries on is built all the same if it would begin differently, for a later reset. */
static bool must_build(const struct layer *kept, const struct show_layer *settings)
{
    return !kept || kept->settings->start != settings->start;
}

static void take_beginning(struct layer *kept, struct layer *built, struct workshop *workshop)
{
    struct buffer old = kept->beginning;
    kept->beginning = built->beginning;
    built->beginning = old;
    workshop_retire(workshop, built);
}

void scene_order(const struct scene *scene, const struct show_scene *settings, struct workshop *workshop)
{
    for (size_t i = 0; i < settings->layers.count; i++) {
        const struct show_layer *layer = show_layer_at(settings, i);
        size_t old = scene ? find_layer(scene, layer) : 0;
        if (must_build(scene && old < scene->layer_count ? scene->layers[old] : NULL, layer))
            workshop_order(workshop, layer);
    }
}

static void retire_layers(const struct scene *scene, struct workshop *workshop)
{
    for (size_t i = 0; i < scene->layer_count; i++)
        workshop_retire(workshop, scene->layers[i]);
}

void scene_follow(struct scene *scene, const struct show_scene *settings, struct workshop *workshop,
                  uint64_t sheet_id)
{
    struct scene before = *scene;
    bool has_new_layer = false;
    scene->settings = settings;
    scene->stage = show_stage_rect(workshop->show);
    scene->layer_count = settings->layers.count;
    for (size_t i = 0; i < scene->layer_count; i++) {
        size_t old = find_layer(&before, show_layer_at(settings, i));
        struct layer *kept = old < before.layer_count ? before.layers[old] : NULL;
        struct layer *built = must_build(kept, show_layer_at(settings, i)) ? workshop_take(workshop) : NULL;
        if (kept && built)
            take_beginning(kept, built, workshop);
        has_new_layer |= !kept;
        scene->layers[i] = kept ? kept : built;
        scene->layers[i]->settings = show_layer_at(settings, i);
        if (kept)
            before.layers[old] = NULL;
    }
    size_t weight = 1; /* for a transition */
    scene->has_scripts = false;
    for (size_t i = 0; i < scene->layer_count; i++) {
        weight += show_layer_weight(scene->layers[i]->settings);
        scene->has_scripts |= layer_type_of(scene->layers[i])->react != NULL;
    }
    size_t capacity = scene->batch_capacity;
    scene->batches = memory_reserve(scene->batches, &scene->batch_capacity, weight * LAYER_MAX_BATCHES,
                                    sizeof *scene->batches);
    memset(scene->batches + capacity, 0, (scene->batch_capacity - capacity) * sizeof *scene->batches);
    enum difference difference = dress(scene);
    name_sheet(&scene->sheet, has_new_layer ? OTHER_LINEAGE : difference, true, sheet_id);
    retire_layers(&before, workshop);
}

void scene_destroy(struct scene *scene, struct workshop *workshop)
{
    retire_layers(scene, workshop);
    free(scene->batches);
    free(scene);
}

static const struct visitors *with_puppets(const struct scene *scene, const struct visitors *real,
                                           struct visitors *all)
{
    int lowest_slot = MAX_NODES;
    all->count = real->count;
    memcpy(all->items, real->items, real->count * sizeof *real->items);
    for (size_t i = 0; i < scene->layer_count; i++)
        if (layer_type_of(scene->layers[i])->add_visitors)
            layer_type_of(scene->layers[i])->add_visitors(scene->layers[i], all, &lowest_slot);
    return all;
}

bool scene_step(struct scene *scene, struct step step, struct grid *grid)
{
    struct visitors all;
    if (scene->has_scripts)
        step.visitors = with_puppets(scene, step.visitors, &all);
    bool wants_dress = false;
    step.tick = scene->tick++;
    scene->sheet.film_ticks = scene->has_film ? (uint32_t)scene->shown_ticks : 0;
    scene->shown_ticks++;
    for (size_t i = 0; i < scene->layer_count; i++) {
        struct layer *layer = scene->layers[i];
        if (layer->range_px > 0)
            grid_build(grid, rect_at(layer->stage, 1, 1), layer->range_px, step.visitors);
        step.grid = layer->range_px > 0 ? grid : NULL;
        if (layer_type_of(layer)->step)
            layer_type_of(layer)->step(layer, &step);
        wants_dress |= layer->wants_dress;
    }
    return wants_dress;
}

void scene_react(struct scene *scene, struct reaction reaction)
{
    reaction.scene = scene->settings->name;
    for (size_t i = 0; i < scene->layer_count; i++)
        if (layer_type_of(scene->layers[i])->react)
            layer_type_of(scene->layers[i])->react(scene->layers[i], &reaction);
}

bool scene_reset(struct scene *scene, const struct action *reset)
{
    bool has_reset = false;
    for (size_t i = 0; i < scene->layer_count; i++) {
        struct layer *layer = scene->layers[i];
        if (!layer->settings->may_reset ||
            !action_resets(reset, scene->settings->name, layer->settings->name))
            continue;
        struct archive beginning = {ARCHIVE_LOAD, layer_type_of(layer)->archive_version,
                                    .in = reader_over(layer->beginning.data, layer->beginning.size)};
        layer_archive(layer, &beginning);
        has_reset = true;
    }
    if (has_reset && !reset->subject)
        scene->tick = scene->shown_ticks = 0;
    return has_reset;
}

void scene_list_loops(const struct scene *scene, float gain, struct frame *frame)
{
    for (size_t i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = scene->layers[i];
        struct cue loop = layer->loop;
        if (!loop.asset || (loop.kind == CUE_FILM && loop.gain == 0))
            continue;
        loop.tick = frame->tick - scene->sheet.film_ticks;
        loop.number =
            (uint32_t)hash_bytes(scene->sheet.owner, layer->settings->name, strlen(layer->settings->name));
        loop.gain *= gain;
        frame->sound.cues[frame->sound.cue_count++] = loop;
    }
}

static uint64_t key_of(const struct scene *scene, const struct layer *layer, size_t caption)
{
    return hash_u64(hash_u64(scene->sheet.owner, layer->settings->origin), caption);
}

void scene_order_words(const struct scene *scene, struct word_order *order)
{
    for (size_t i = 0; i < scene->layer_count && scene->has_captions; i++) {
        for (size_t j = 0; j < scene->layers[i]->caption_count; j++) {
            const struct caption *caption = &scene->layers[i]->captions[j];
            if (caption->is_set || caption->wanted.size == 0)
                continue;
            buffer_u64(&order->list, key_of(scene, scene->layers[i], j));
            buffer_bytes(&order->list, caption->wanted.data, caption->wanted.size + 1);
        }
    }
}

bool scene_take_words(struct scene *scene, const struct word_order *order)
{
    bool has_taken = false;
    for (struct reader in = reader_over(order->list.data, order->list.size);
         in.left > 0 && scene->has_captions;) {
        uint64_t key = reader_u64(&in);
        const char *name = reader_text(&in);
        for (size_t i = 0; i < scene->layer_count; i++) {
            for (size_t j = 0; j < scene->layers[i]->caption_count; j++) {
                if (key != key_of(scene, scene->layers[i], j))
                    continue;
                caption_take(&scene->layers[i]->captions[j], name, &order->pictures);
                has_taken = true;
                scene->sheet.swaps++;
            }
        }
    }
    return has_taken;
}

uint64_t scene_hash(const struct scene *scene, uint64_t hash)
{
    for (size_t i = 0; i < scene->layer_count; i++)
        hash = layer_type_of(scene->layers[i])->hash(scene->layers[i], hash);
    return hash;
}

static bool archive_scene(void *owner, struct archive *archive)
{
    struct scene *scene = owner;
    archive_ticks(archive, scene->tick);
    if (archive->version >= 2)
        archive_ticks(archive, scene->shown_ticks);
    return true;
}

/* It begins with how the layer was made. A `make` of 0 is unknown, and then only the size can tell. */
static bool archive_layer(void *owner, struct archive *archive)
{
    struct layer *layer = owner;
    uint64_t own_make = hash_u64(layer->make, layer->objects.count) | 1;
    uint64_t make = own_make;
    archive_value(archive, make);
    struct archive survey = {ARCHIVE_SURVEY, archive->version, .size = sizeof layer->random};
    if (make == 0)
        layer_type_of(layer)->archive(layer, &survey);
    if (make == 0 ? survey.size != archive->in.left : make != own_make)
        return false;
    layer_archive(layer, archive);
    return true;
}

struct section_name scene_section(const struct show_scene *scene, const struct show_layer *layer)
{
    struct section_name name;
    /* A layer's name has no colon, so no two of these are alike. */
    snprintf(name.text, sizeof name.text, "%s:%s:%s", layer ? layer->element.schema->name : "scene",
             layer ? layer->name : "", scene->name);
    return name;
}

void scene_snapshot(struct scene *scene, struct snapshot *snapshot)
{
    snapshot_section(snapshot, scene_section(scene->settings, NULL).text, SCENE_VERSION, archive_scene,
                     scene);
    for (size_t i = 0; i < scene->layer_count; i++) {
        struct layer *layer = scene->layers[i];
        snapshot_section(snapshot, scene_section(scene->settings, layer->settings).text,
                         layer_type_of(layer)->archive_version, archive_layer, layer);
    }
}
