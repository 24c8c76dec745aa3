#include "server/world/world.h"

#include <stdlib.h>

void world_init(struct world *world, const struct show *show, size_t opening_scene, enum simd simd)
{
    world->kernels = kernels_for(simd);
    world->scene_count = show->scenes.count;
    world->scenes = memory_zeroed(world->scene_count, sizeof *world->scenes);
    for (size_t i = 0; i < world->scene_count; i++)
        scene_init(&world->scenes[i], show, i);
    world->current = &world->scenes[opening_scene];
}

void world_free(struct world *world)
{
    for (size_t i = 0; i < world->scene_count; i++)
        scene_free(&world->scenes[i]);
    free(world->scenes);
}

void world_step(struct world *world, const struct visitors *visitors)
{
    scene_step(world->current, (struct step){.visitors = visitors, .kernels = world->kernels}, &world->grid);
}

void world_draw(const struct world *world, struct frame *frame)
{
    frame->brightness = 1;
    frame->sheets[0] = &world->current->sheet;
    frame->opacity[0] = 1;
    frame->sheet_count = 1;
}
