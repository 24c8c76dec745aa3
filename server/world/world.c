#include "server/world/world.h"

#include <string.h>

enum { STAGING_VERSION = 2, GHOSTS_VERSION = 1 };

static void gather_ghosts(struct world *world)
{
    const struct show *show = world->show;
    crowd_init(&world->ghosts, world->walkers, (size_t)show->idle.ghosts,
               rect_at(show_stage_rect(show), 1, 1), 0, (uint64_t)show->seed);
}

/* The place of the scene of that name, or the number of scenes. */
static size_t find_scene(const struct world *world, const char *name)
{
    size_t i = 0;
    while (i < world->scene_count && strcmp(show_scene_at(world->show, i)->name, name) != 0)
        i++;
    return i;
}

struct workshop *world_plan(const struct world *world, const struct show *show)
{
    struct workshop *workshop = workshop_create(show);
    for (size_t i = 0; i < show->scenes.count; i++) {
        size_t was = find_scene(world, show_scene_at(show, i)->name);
        scene_order(was < world->scene_count ? world->scenes[was] : NULL, show_scene_at(show, i), workshop);
    }
    for (size_t i = 0; i < world->scene_count && workshop->ordered > 0; i++)
        for (size_t j = 0; j < world->scenes[i]->layer_count; j++)
            pictures_share(&workshop->pictures, &world->scenes[i]->layers[j]->pictures);
    return workshop;
}

/* `moved` is given each old scene's index in the new show, or NO_SCENE. */
static void follow_scenes(struct world *world, struct workshop *workshop, int moved[MAX_SCENES])
{
    const struct show *show = workshop->show;
    struct scene *scenes[MAX_SCENES] = {0};
    for (size_t i = 0; i < MAX_SCENES; i++)
        moved[i] = NO_SCENE;
    for (size_t i = 0; i < show->scenes.count; i++) {
        size_t was = find_scene(world, show_scene_at(show, i)->name);
        scenes[i] = was < world->scene_count ? world->scenes[was] : memory_zeroed(1, sizeof(struct scene));
        scene_follow(scenes[i], show_scene_at(show, i), workshop, ++world->last_sheet_id);
        world->sheets[i] = &scenes[i]->sheet;
        if (was < world->scene_count)
            moved[was] = (int)i;
    }
    for (size_t was = 0; was < world->scene_count; was++)
        if (moved[was] == NO_SCENE)
            scene_destroy(world->scenes[was], workshop);
    memcpy(world->scenes, scenes, sizeof scenes);
    world->scene_count = show->scenes.count;
    world->show = show;
}

void world_init(struct world *world, const struct show *show, int held_scene, enum simd simd)
{
    int moved[MAX_SCENES];
    struct workshop *workshop = world_plan(world, show);
    follow_scenes(world, workshop, moved);
    workshop_destroy(workshop);
    world->kernels = kernels_for(simd);
    world->fluids = fluid_kernels_for(simd);

    struct director preview = director_make(held_scene);
    world->staging = (struct staging){.director = preview, .fade = 1, .brightness = 1};
    world->staging.direction = director_step(&preview, show, (struct attendance){.present = 1});
    world->staging.scene = world->staging.direction.scene;
    gather_ghosts(world);
}

/* `moved` gives each old scene's index in the new show, or NO_SCENE. */
static void restage(struct staging *staging, const int *moved, const struct show *show)
{
    struct director *director = &staging->director;
    if (moved[staging->scene] == NO_SCENE || moved[staging->scene_behind] == NO_SCENE)
        staging->fade = 1;
    staging->has_begun &= moved[staging->scene] != NO_SCENE;
    staging->scene = staging->direction.scene =
        moved[staging->scene] == NO_SCENE ? 0 : (size_t)moved[staging->scene];
    staging->scene_behind = staging->fade < 1 ? (size_t)moved[staging->scene_behind] : 0;
    int *chosen[] = {&director->held_scene, &director->cued_scene, &director->guest_scene};
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        *chosen[i] = *chosen[i] < 0 ? *chosen[i] : moved[*chosen[i]];
    director->play %= show->playlist.plays.count;
}

void world_follow(struct world *world, struct workshop *workshop)
{
    const struct show *before = world->show;
    const struct show *show = workshop->show;
    int moved[MAX_SCENES];
    follow_scenes(world, workshop, moved);
    world->hits.count = 0;
    restage(&world->staging, moved, show);
    if (before->playlist.element.line && !show->playlist.element.line)
        world->staging.director.play = 0;
    if (show->idle.ghosts != before->idle.ghosts || show->stage.width_px != before->stage.width_px ||
        show->stage.height_px != before->stage.height_px)
        gather_ghosts(world);
}

#define S struct director
static const struct layout DIRECTOR_LAYOUT =
    LAYOUT(S, FIELD(S, local_minute), FIELD(S, held_scene), FIELD(S, play), TICKS_FIELD(S, play_ticks),
           TICKS_FIELD(S, empty_ticks), FIELD(S, entered_before_play));
#undef S

#define S struct direction
static const struct layout DIRECTION_LAYOUT =
    LAYOUT(S, FIELD(S, scene), FIELD(S, is_open), FIELD(S, is_idle));
#undef S

#define S struct staging
static const struct layout STAGING_LAYOUT =
    LAYOUT(S, FIELD(S, has_begun), FIELD(S, is_blacked_out), FIELD(S, scene), FIELD(S, scene_behind),
           FIELD(S, fade), FIELD(S, brightness));
#undef S

#define S struct walker
static const struct layout WALKER_LAYOUT =
    LAYOUT(S, FIELD(S, id), FIELD(S, position), FIELD(S, velocity), FIELD(S, goal), FIELD(S, pace),
           FIELD(S, wait_s), FIELD(S, stops_left), FIELD(S, gait_turns));
#undef S

static bool archive_staging(void *owner, struct archive *archive)
{
    struct world *world = owner;
    struct staging *staging = &world->staging;
    archive_records(archive, &DIRECTOR_LAYOUT, &staging->director, 1);
    archive_records(archive, &DIRECTION_LAYOUT, &staging->direction, 1);
    archive_records(archive, &STAGING_LAYOUT, staging, 1);
    if (archive->version >= 2) {
        archive_value(archive, staging->director.cued_scene);
        archive_value(archive, staging->director.guest_scene);
    }
    archive->in.failed |=
        staging->director.cued_scene >= (int)world->scene_count || staging->director.guest_scene < NO_SCENE ||
        staging->director.guest_scene >= (int)world->scene_count || staging->scene >= world->scene_count ||
        staging->scene_behind >= world->scene_count || staging->director.held_scene < NO_SCENE ||
        staging->director.held_scene >= (int)world->scene_count ||
        staging->director.play >= world->show->playlist.plays.count;
    return true;
}

static bool archive_ghosts(void *owner, struct archive *archive)
{
    struct world *world = owner;
    archive_records(archive, &WALKER_LAYOUT, world->walkers, MAX_GHOSTS);
    archive_value(archive, world->ghosts.random.state);
    archive_value(archive, world->ghosts.last_id);
    return true;
}

void world_snapshot(struct world *world, struct snapshot *snapshot)
{
    snapshot_section(snapshot, "staging", STAGING_VERSION, archive_staging, world);
    snapshot_section(snapshot, "ghosts", GHOSTS_VERSION, archive_ghosts, world);
    for (size_t i = 0; i < world->scene_count; i++)
        scene_snapshot(world->scenes[i], snapshot);
}

void world_redress(struct world *world, const struct element *changed, bool is_released)
{
    for (size_t i = 0; i < world->scene_count; i++)
        if (changed == &world->scenes[i]->settings->element || changed == &world->show->playlist.element ||
            (changed && changed->schema == &VARIABLE_SCHEMA && world->scenes[i]->has_captions))
            scene_redress(world->scenes[i], ++world->last_sheet_id, is_released);
}

void world_reset(struct world *world, const struct action *reset)
{
    for (size_t i = 0; i < world->scene_count; i++)
        if (scene_reset(world->scenes[i], reset))
            scene_redress(world->scenes[i], ++world->last_sheet_id, false);
}

void world_order_words(const struct world *world, struct word_order *order)
{
    for (size_t i = 0; i < world->scene_count; i++)
        scene_order_words(world->scenes[i], order);
    if (order->list.size > 0)
        assets_share(&order->pictures, &world->show->assets);
}

void world_take_words(struct world *world, const struct word_order *order)
{
    for (size_t i = 0; i < world->scene_count; i++)
        if (scene_take_words(world->scenes[i], order))
            scene_redress(world->scenes[i], ++world->last_sheet_id, false);
}

void world_free(struct world *world)
{
    for (size_t i = 0; i < world->scene_count; i++)
        scene_destroy(world->scenes[i], NULL);
}

static void follow_direction(struct staging *staging, const struct show *show)
{
    float fade_s = show->playlist.fade_s;
    size_t wanted = staging->direction.scene;
    bool is_fading = staging->fade < 1;
    /* Only two scenes can show, so a third waits its turn. A change of mind runs the fade backwards,
     * unless the scene has to go in order to start afresh. */
    bool turns_back = wanted == staging->scene_behind && !show_scene_at(show, wanted)->restarts;
    if (wanted != staging->scene && (!is_fading || turns_back)) {
        staging->scene_behind = staging->scene;
        staging->scene = wanted;
        staging->fade = 1 - staging->fade;
    }
    /* A show starts as it should be at that hour, with no fade from anything else. */
    float step = staging->has_begun ? TICK_S / greater(fade_s, TICK_S) : 1;
    staging->fade = approach(staging->fade, 1, wanted == staging->scene ? step : greater(step, 4 * TICK_S));
    staging->brightness = staging->is_blacked_out
                              ? approach(staging->brightness, 0, greater(step, 4 * TICK_S))
                              : approach(staging->brightness, staging->direction.is_open, step);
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

static void step_scene(struct world *world, struct scene *scene, struct step step)
{
    if (scene_step(scene, step, &world->grid))
        scene_redress(scene, ++world->last_sheet_id, false);
}

void world_step(struct world *world, const struct visitors *visitors, struct attendance attendance)
{
    struct staging *staging = &world->staging;
    staging->direction = director_step(&staging->director, world->show, attendance);
    struct staging before = *staging;
    follow_direction(staging, world->show);
    if (staging->scene != before.scene && before.fade >= 1)
        world->scenes[staging->scene]->shown_ticks = 0;
    bool one_has_gone =
        staging->fade >= 1 && (before.fade < 1 || staging->scene != before.scene) && before.has_begun;
    world->gone = one_has_gone ? world->scenes[staging->scene_behind]->settings : NULL;
    world->hits.count = 0;
    if (staging->brightness == 0)
        return;

    struct step step = {.visitors = staging->direction.is_idle ? walk_ghosts(world) : visitors,
                        .kernels = world->kernels,
                        .fluids = world->fluids,
                        .hits = &world->hits};
    if (staging->fade < 1)
        step_scene(world, world->scenes[staging->scene_behind], step);
    step_scene(world, world->scenes[staging->scene], step);
    if (staging->direction.is_idle)
        world->hits.count = 0;
}

/* A scene that is fading out goes on moving, but the events are the next one's. */
void world_react(struct world *world, struct reaction reaction)
{
    const struct staging *staging = &world->staging;
    struct event_list events = reaction.events;
    reaction.show = world->show;
    reaction.grid = &world->grid;
    reaction.is_open = staging->direction.is_open;
    reaction.is_lit = staging->brightness > 0;
    if (staging->direction.is_idle && reaction.is_lit)
        reaction.visitors = &world->ghost_visitors;
    for (size_t i = 0; i < world->scene_count; i++) {
        struct scene *scene = world->scenes[i];
        scene->has_reacted =
            scene->has_scripts && (i == staging->scene || (i == staging->scene_behind && staging->fade < 1));
        if (!scene->has_reacted)
            continue;
        reaction.events = i == staging->scene ? events : (struct event_list){0};
        scene_react(scene, reaction);
        scene_redress(scene, ++world->last_sheet_id, false);
    }
}

bool world_script(const struct world *world, size_t index, struct script_view *view)
{
    for (size_t i = 0; i < world->scene_count && index < world->show->script_count; i++) {
        const struct scene *scene = world->scenes[i];
        for (size_t j = 0; j < scene->layer_count; j++) {
            if (!layer_type_of(scene->layers[j])->react || index-- > 0)
                continue;
            *view = layer_view_script(scene->layers[j], scene->has_reacted);
            view->scene = scene->settings->name;
            return true;
        }
    }
    return false;
}

void world_doom_script(struct world *world, const struct script_stop *stop)
{
    size_t place = find_scene(world, stop->scene);
    for (size_t i = 0; place < world->scene_count && i < world->scenes[place]->layer_count; i++) {
        struct layer *layer = world->scenes[place]->layers[i];
        if (layer_type_of(layer)->react && strcmp(layer->settings->name, stop->layer) == 0)
            layer_doom_script(layer, stop->cause);
    }
}

/* A fade between two sounds keeps their power, and not their sum. */
static void list_loops(const struct world *world, struct frame *frame)
{
    const struct staging *staging = &world->staging;
    float share = smoothstep(0, 1, staging->fade);
    scene_list_loops(world_scene(world), frame->brightness * sqrtf(share), frame);
    if (staging->fade < 1)
        scene_list_loops(world->scenes[staging->scene_behind], frame->brightness * sqrtf(1 - share), frame);
}

void world_draw(const struct world *world, struct frame *frame)
{
    const struct staging *staging = &world->staging;
    frame->brightness = smoothstep(0, 1, staging->brightness);
    if (staging->brightness > 0)
        list_loops(world, frame);
    frame->repertoire = world->sheets;
    frame->repertoire_count = world->scene_count;
    frame->sheet_count = 0;
    if (staging->fade < 1) {
        frame->sheets[0] = &world->scenes[staging->scene_behind]->sheet;
        frame->opacity[frame->sheet_count++] = 1;
    }
    frame->sheets[frame->sheet_count] = &world_scene(world)->sheet;
    frame->opacity[frame->sheet_count++] = smoothstep(0, 1, staging->fade);
}
