/* What the engine shows of itself. Nothing here changes it. */
#include "server/engine/inside.h"

struct frame engine_frame(const struct engine *engine)
{
    struct frame frame = {
        .tick = engine->tick,
        .stage_px = rect_at(show_stage_rect(engine->show), 1, 1),
        .nodes = {MAX_NODES, engine->node_x, engine->node_y, engine->node_level},
        .screens = engine->show->frame_screens,
        .screen_count = engine->show->screens.count,
        .aids = engine->aids,
        .events = engine_events(engine),
    };
    world_draw(&engine->world, &frame);
    return frame;
}

struct event_list engine_events(const struct engine *engine)
{
    return (struct event_list){engine->events.items, engine->events.count};
}

void engine_farewell(const struct engine *engine, void (*say)(void *context, const struct event *event),
                     void *context)
{
    struct events last = {engine->events.whereabouts};
    events_init(&last, engine->show);
    events_step(&last, engine->show, &(struct visitors){.count = 0}, 0);
    for (size_t i = 0; i < last.count; i++)
        say(context, &last.items[i]);
    events_free(&last);
}

int64_t engine_now(const struct engine *engine)
{
    return engine->tick;
}

const struct show *engine_show(const struct engine *engine)
{
    return engine->show;
}

const struct show *engine_draft(const struct engine *engine)
{
    return engine->draft;
}

const struct visitors *engine_visitors(const struct engine *engine)
{
    return &engine->visitors;
}

int engine_zone_count(const struct engine *engine, size_t zone)
{
    return engine->events.whereabouts.counts[1 + zone];
}

struct desk engine_desk(const struct engine *engine)
{
    const struct staging *staging = &engine->world.staging;
    int held = staging->director.held_scene;
    return (struct desk){
        .scene = world_scene(&engine->world)->settings->name,
        .held_scene = held == NO_SCENE ? NULL : show_scene_at(engine->show, (size_t)held)->name,
        .is_blacked_out = staging->is_blacked_out,
        .is_open = staging->direction.is_open,
        .is_idle = staging->direction.is_idle,
        .aids = engine->aids,
        .minute_of_week = staging->director.minute_of_week,
    };
}

struct changes engine_changes(const struct engine *engine)
{
    return (struct changes){engine->drafts, engine->stagings, engine->live.changes};
}

bool engine_live_value(const struct engine *engine, size_t index, const char **address, struct part *part)
{
    if (index < engine->live.count)
        *part = live_part(&engine->live, index, address);
    return index < engine->live.count;
}

struct census engine_census(const struct engine *engine)
{
    return tracker_census(&engine->tracker);
}

struct sender_view engine_sender(const struct engine *engine, size_t index, int64_t since_tick)
{
    return tracker_view_sender(&engine->tracker, index, since_tick);
}

struct node_view engine_node(const struct engine *engine, int slot)
{
    return tracker_view_node(&engine->tracker, slot);
}

bool engine_layer(const struct engine *engine, size_t index, struct layer_view *view)
{
    const struct scene *scene = world_scene(&engine->world);
    if (index >= scene->layer_count)
        return false;
    const struct layer *layer = scene->layers[index];
    *view = (struct layer_view){layer->settings->name, layer->objects, layer->index, layer->batches,
                                layer->batch_count};
    return true;
}
