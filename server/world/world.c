#include "server/world/world.h"

#include <stdlib.h>

void world_init(struct world *world, const struct show *show, int held_scene, enum simd simd)
{
    world->show = show;
    world->kernels = kernels_for(simd);
    world->scenes = memory_zeroed(show->scenes.count, sizeof *world->scenes);
    for (size_t i = 0; i < show->scenes.count; i++)
        scene_init(&world->scenes[i], show, i);

    struct director preview = director_make(held_scene);
    world->staging = (struct staging){.director = preview, .fade = 1, .brightness = 1};
    world->staging.direction = director_step(&preview, show, (struct attendance){.present = 1});
    world->staging.scene = world->staging.direction.scene;
    crowd_init(&world->ghosts, world->walkers, (size_t)show->idle.ghosts,
               rect_at(show_stage_rect(show), 1, 1), 0, (uint64_t)show->seed);
}

void world_free(struct world *world)
{
    for (size_t i = 0; i < world->show->scenes.count; i++)
        scene_free(&world->scenes[i]);
    free(world->scenes);
}

static void follow_direction(struct staging *staging, float fade_s)
{
    size_t wanted = staging->direction.scene;
    bool is_fading = staging->fade < 1;
    /* Only two scenes can show, so a third waits its turn. A change of mind runs the fade backwards. */
    if (wanted != staging->scene && (!is_fading || wanted == staging->scene_behind)) {
        staging->scene_behind = staging->scene;
        staging->scene = wanted;
        staging->fade = 1 - staging->fade;
    }
    /* A show starts as it should be at that hour, with no fade from anything else. */
    float step = staging->has_begun ? TICK_S / greater(fade_s, TICK_S) : 1;
    staging->fade = approach(staging->fade, 1, wanted == staging->scene ? step : greater(step, 4 * TICK_S));
    staging->brightness = approach(staging->brightness, staging->direction.is_open, step);
    staging->has_begun = true;
}

/* Their numbers are negative, so that no layer takes one for a real visitor who had the same slot. */
static const struct visitors *walk_ghosts(struct world *world)
{
    struct crowd *ghosts = &world->ghosts;
    struct visitors *visitors = &world->ghost_visitors;
    float px_per_unit = (float)world->show->stage.width_px / ghosts->room.width;
    crowd_step(ghosts, TICK_S);
    visitors->count = 0;
    for (size_t slot = 0; slot < ghosts->count; slot++) {
        const struct walker *walker = &ghosts->walkers[slot];
        vec2 at = vec2_scale(walker->position, px_per_unit);
        vec2 velocity = vec2_scale(walker->velocity, px_per_unit);
        if (walker->id)
            visitors->items[visitors->count++] = (struct visitor){
                (int)slot, -walker->id, at, vec2_add_scaled(at, velocity, -TICK_S), velocity};
    }
    return visitors;
}

void world_step(struct world *world, const struct visitors *visitors, uint64_t entered)
{
    struct staging *staging = &world->staging;
    staging->direction =
        director_step(&staging->director, world->show, (struct attendance){visitors->count, entered});
    follow_direction(staging, world->show->playlist.fade_s);
    world->hits.count = 0;
    if (staging->brightness == 0)
        return;

    struct step step = {.visitors = staging->direction.is_idle ? walk_ghosts(world) : visitors,
                        .kernels = world->kernels,
                        .hits = &world->hits};
    if (staging->fade < 1)
        scene_step(&world->scenes[staging->scene_behind], step, &world->grid);
    scene_step(&world->scenes[staging->scene], step, &world->grid);
    if (staging->direction.is_idle)
        world->hits.count = 0;
}

void world_draw(const struct world *world, struct frame *frame)
{
    const struct staging *staging = &world->staging;
    frame->brightness = smoothstep(0, 1, staging->brightness);
    frame->sheet_count = 0;
    if (staging->fade < 1) {
        frame->sheets[0] = &world->scenes[staging->scene_behind].sheet;
        frame->opacity[frame->sheet_count++] = 1;
    }
    frame->sheets[frame->sheet_count] = &world_scene(world)->sheet;
    frame->opacity[frame->sheet_count++] = smoothstep(0, 1, staging->fade);
}
