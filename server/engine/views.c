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
    const struct show *show = engine->show;
    const struct staging *staging = &engine->world.staging;
    frame.sound = (struct sound){show->audio.volume, show->audio.device, show->sounds, show->sound_count};
    world_draw(&engine->world, &frame);
    /* A sound at opening need not wait for the picture to fade in. */
    frame.sound.once_gain = staging->direction.is_open && !staging->is_blacked_out ? 1 : frame.brightness;
    for (size_t i = 0; i < engine->performer.cue_count && frame.sound.once_gain > 0; i++)
        frame.sound.cues[frame.sound.cue_count++] = engine->performer.cues[i];
    return frame;
}

void engine_order_words(const struct engine *engine, struct word_order *order)
{
    world_order_words(&engine->world, order);
}

struct deed_list engine_deeds(const struct engine *engine)
{
    return (struct deed_list){engine->performer.deeds, engine->performer.deed_count};
}

struct rule_view engine_rule(const struct engine *engine, size_t index)
{
    const struct rule_run *run = &engine->rules.runs[index];
    return (struct rule_view){run->times, run->last_tick, run->wait_ticks > 0};
}

const struct occasion *engine_runaway(const struct engine *engine)
{
    return &engine->performer.runaway;
}

bool engine_script(const struct engine *engine, size_t index, struct script_view *view)
{
    return world_script(&engine->world, index, view);
}

const char *engine_foreign_value(const struct engine *engine, size_t *count)
{
    return live_first_foreign(&engine->live, count);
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
        .local_minute = staging->director.local_minute,
        .brightness = smoothstep(0, 1, staging->brightness),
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
