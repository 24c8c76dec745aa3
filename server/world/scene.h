/* One scene of the show, alive: its layers, and the sheet that draws them. */
#pragma once

#include "proto/base/snapshot.h"
#include "server/world/workshop.h"

/* A zeroed scene has no layers yet. It must not move. */
struct scene {
    const struct show_scene *settings;
    struct rect stage;
    struct layer *layers[MAX_SCENE_LAYERS];
    size_t layer_count;
    struct sheet sheet;
    struct batch *batches;
    size_t batch_capacity;
    int64_t tick;
    int64_t shown_ticks; /* since it last came on */
    bool has_film, has_captions, has_scripts;
    bool has_reacted; /* in the last tick */
};

/* Orders the layers that it would lack under other settings. A layer of the same name carries on, unless
 * something that it was built from has changed. `scene` may be NULL. */
void scene_order(const struct scene *scene, const struct show_scene *settings, struct workshop *workshop);
/* Takes on those settings, and the layers ordered for them. The sheet takes `sheet_id` if it is any
 * different. The show that it had before must last until this returns, and the new one from then on. */
void scene_follow(struct scene *scene, const struct show_scene *settings, struct workshop *workshop,
                  uint64_t sheet_id);
/* Lists its batches again, for a live value. A new look alone gives the sheet `sheet_id` only at a release.
 */
void scene_redress(struct scene *scene, uint64_t sheet_id, bool is_released);
/* Its layers are retired to the workshop, which may be NULL. */
void scene_destroy(struct scene *scene, struct workshop *workshop);

/* Fills in the step's tick and grid for each layer. `grid` is working space. Returns whether a layer wants to
 * list its batches again. */
bool scene_step(struct scene *scene, struct step step, struct grid *grid);
void scene_react(struct scene *scene, struct reaction reaction);
/* Returns whether it has reset any of its layers. */
bool scene_reset(struct scene *scene, const struct action *reset);
void scene_list_loops(const struct scene *scene, float gain, struct frame *frame);

void scene_order_words(const struct scene *scene, struct word_order *order);
/* Returns whether any was its own. */
bool scene_take_words(struct scene *scene, const struct word_order *order);

uint64_t scene_hash(const struct scene *scene, uint64_t hash);
void scene_snapshot(struct scene *scene, struct snapshot *snapshot);

struct section_name {
    char text[256];
};

/* Of one of its layers in a snapshot, or with NULL of the scene itself. */
struct section_name scene_section(const struct show_scene *scene, const struct show_layer *layer);
