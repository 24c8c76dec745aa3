/* Everything that visitors act on. All the show's scenes are built at the start, so no step allocates. */
#pragma once

#include "server/world/scene.h"

struct world {
    struct scene *scenes;
    size_t scene_count;
    struct scene *current;
    struct grid grid;
    const struct kernels *kernels;
};

/* The show must outlive the world. */
void world_init(struct world *world, const struct show *show, size_t opening_scene, enum simd simd);
void world_free(struct world *world);

void world_step(struct world *world, const struct visitors *visitors);

/* Sets the frame's sheets and brightness. */
void world_draw(const struct world *world, struct frame *frame);
