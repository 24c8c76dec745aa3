/* One scene of the show, alive: its layers, and the sheet that draws them. */
#pragma once

#include "server/world/layer.h"

struct scene {
    const struct show_scene *settings;
    struct layer *layers;
    size_t layer_count;
    struct sheet sheet;
    int64_t tick;
    struct batch *batches;
};

/* The show must outlive the scene, which must not move. */
void scene_init(struct scene *scene, const struct show *show, size_t index);
void scene_free(struct scene *scene);

/* Fills in the step's tick and grid for each layer. `grid` is working space. */
void scene_step(struct scene *scene, struct step step, struct grid *grid);

uint64_t scene_hash(const struct scene *scene, uint64_t hash);
