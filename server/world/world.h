/* Everything that visitors act on. All the show's scenes are built at the start, so no step allocates. A
 * scene that is off stage is paused. */
#pragma once

#include "server/world/crowd.h"
#include "server/world/director.h"
#include "server/world/scene.h"
#include "server/world/script/view.h"

/* What is on stage, as plain data. */
struct staging {
    struct director director;
    struct direction direction;
    bool has_begun, is_blacked_out;
    size_t scene, scene_behind;
    float fade;       /* how far `scene` has come in over the one behind, 0..1 */
    float brightness; /* 0..1 */
};

struct world {
    const struct show *show;
    struct scene *scenes[MAX_SCENES];
    const struct sheet *sheets[MAX_SCENES]; /* theirs */
    size_t scene_count;
    uint64_t last_sheet_id;
    struct staging staging;
    struct hits hits;              /* in the last tick */
    const struct show_scene *gone; /* the one that has faded out in it, if any */

    struct crowd ghosts;
    struct walker walkers[MAX_GHOSTS];
    struct visitors ghost_visitors;

    struct grid grid;
    const struct kernels *kernels;
    const struct fluid_kernels *fluids;
};

/* The show must outlive the world, which starts zeroed and must not move. `held_scene` may be NO_SCENE. */
void world_init(struct world *world, const struct show *show, int held_scene, enum simd simd);
/* A workshop with orders for the layers that another show needs. Scenes and layers of the same names carry
 * on. */
struct workshop *world_plan(const struct world *world, const struct show *show);
/* Changes to the workshop's show. The world must have followed no other since that was planned. */
void world_follow(struct world *world, struct workshop *workshop);
void world_snapshot(struct world *world, struct snapshot *snapshot);
void world_free(struct world *world);

/* Has a scene list its batches again, after a live value has changed it or the playlist. */
void world_redress(struct world *world, const struct element *changed, bool is_released);

void world_reset(struct world *world, const struct action *reset);

/* Lists the captions that want a picture, and takes those that have been made. */
void world_order_words(const struct world *world, struct word_order *order);
void world_take_words(struct world *world, const struct word_order *order);

void world_step(struct world *world, const struct visitors *visitors, struct attendance attendance);

/* Has the scripts on stage take their tick. It fills in what of the reaction is the world's to know. */
void world_react(struct world *world, struct reaction reaction);
/* Those of all its scenes, in order. False past the last. */
bool world_script(const struct world *world, size_t index, struct script_view *view);
/* The script stops in the coming tick. */
void world_doom_script(struct world *world, const struct script_stop *stop);

/* Sets the frame's sheets and brightness, and adds the sounds that loop. */
void world_draw(const struct world *world, struct frame *frame);

static inline const struct scene *world_scene(const struct world *world)
{
    return world->scenes[world->staging.scene];
}
