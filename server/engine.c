#include "server/engine.h"

#include <stdlib.h>

struct engine *engine_create(const struct show *show, const char *scene, enum simd simd, struct error *error)
{
    size_t held_scene = 0;
    if (scene && !show_find_scene(show, scene, &held_scene, error))
        return NULL;
    struct engine *engine = memory_zeroed(1, sizeof *engine);
    engine->show = show;
    tracker_init(&engine->tracker, show);
    events_init(&engine->events, show);
    world_init(&engine->world, show, scene ? (int)held_scene : NO_SCENE, simd);
    return engine;
}

void engine_destroy(struct engine *engine)
{
    tracker_free(&engine->tracker);
    world_free(&engine->world);
    events_free(&engine->events);
    free(engine);
}

bool engine_input(struct engine *engine, const struct input *input, struct fault *fault)
{
    struct moment now = {engine->tick, tick_to_us(engine->tick) - input->early_us};
    switch (input->kind) {
    case INPUT_PACKET:
        return tracker_receive(&engine->tracker, &input->packet, now, fault);
    case INPUT_FAULT:
        *fault = *input->fault;
        tracker_refuse(&engine->tracker, &input->packet, fault, now.tick);
        return false;
    case INPUT_CLOCK:
        engine->world.staging.director.minute_of_week = input->minute_of_week;
        break;
    }
    return true;
}

static void gather_visitors(struct engine *engine)
{
    const struct nodes *nodes = &engine->tracker.nodes;
    engine->visitors.count = 0;
    for (int slot = 0; slot < nodes->settings->max; slot++) {
        const struct node *node = &nodes->slots[slot];
        engine->node_level[slot] = node->visitor ? 1 : 0;
        if (!node->visitor)
            continue;
        engine->node_x[slot] = node->position_px.x;
        engine->node_y[slot] = node->position_px.y;
        engine->visitors.items[engine->visitors.count++] =
            (struct visitor){slot, node->visitor, node->position_px, node->previous_px, node->velocity_px_s};
    }
}

void engine_tick(struct engine *engine)
{
    tracker_tick(&engine->tracker, engine->tick);
    gather_visitors(engine);
    events_step(&engine->events, engine->show, &engine->visitors, engine->tick);
    world_step(&engine->world, &engine->visitors, engine->tracker.nodes.entered);
    engine->tick++;
}

struct frame engine_frame(const struct engine *engine)
{
    struct frame frame = {
        .tick = engine->tick,
        .stage_px = rect_at(show_stage_rect(engine->show), 1, 1),
        .nodes = {MAX_NODES, engine->node_x, engine->node_y, engine->node_level},
    };
    world_draw(&engine->world, &frame);
    return frame;
}

uint64_t engine_hash(const struct engine *engine)
{
    uint64_t hash = hash_u64(0, (uint64_t)engine->tick);
    for (size_t i = 0; i < engine->visitors.count; i++) {
        const struct visitor *visitor = &engine->visitors.items[i];
        hash = hash_u64(hash_u64(hash, (uint64_t)visitor->slot), (uint64_t)visitor->number);
        hash = hash_bytes(hash, &visitor->position_px, sizeof visitor->position_px);
    }
    return scene_hash(world_scene(&engine->world), hash);
}
