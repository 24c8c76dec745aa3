#include "server/engine/engine.h"

#include <stdlib.h>

struct engine *engine_create(struct show *show, const char *scene, enum simd simd, struct error *error)
{
    size_t held_scene = 0;
    if (scene && !show_find_scene(show, scene, &held_scene, error)) {
        show_release(show);
        return NULL;
    }
    struct engine *engine = memory_zeroed(1, sizeof *engine);
    engine->show = show;
    engine->draft = show_hold(show);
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
    packet_free(&engine->packet);
    show_release(engine->show);
    show_release(engine->draft);
    free(engine);
}

static void stage(struct engine *engine, struct workshop *workshop)
{
    tracker_follow(&engine->tracker, workshop->show, engine->tick);
    events_follow(&engine->events, engine->show, workshop->show);
    world_follow(&engine->world, workshop);
    show_release(engine->show);
    engine->show = show_hold(workshop->show);
    engine->stagings++;
}

static void stage_draft_if_ready(struct engine *engine)
{
    struct workshop *workshop = world_plan(&engine->world, engine->draft);
    if (workshop->ordered == 0 || !engine->has_builder)
        stage(engine, workshop);
    workshop_destroy(workshop);
}

static void change_show(struct engine *engine, struct show *show)
{
    show_release(engine->draft);
    engine->draft = show;
    engine->show_changes++;
    stage_draft_if_ready(engine);
}

static bool take_control(struct engine *engine, const struct input *input, struct fault *fault)
{
    if (input->kind != INPUT_CONTROL && !show_allows(engine->show, input->packet.from.host))
        return fault_set(fault, FAULT_WRONG_HOST,
                         "this host may not control the show; <allow host=\"%s\"/> would let it",
                         host_to_text(input->packet.from.host).text);
    struct show *changed = NULL;
    fault->kind = FAULT_BAD_CONTROL;
    if (!control_apply(engine, &engine->packet, &changed, &fault->cause))
        return false;
    if (changed)
        change_show(engine, changed);
    return true;
}

static bool take_packet(struct engine *engine, const struct input *input, struct fault *fault)
{
    const struct arrival *arrival = &input->packet;
    const struct packet *packet = &engine->packet;
    bool ok = packet_decode(&engine->packet, arrival->format, arrival->data, arrival->size, fault);
    size_t controls = 0;
    for (size_t i = 0; i < packet->count; i++)
        controls += control_claims(&packet->messages[i]);

    ok = ok && (controls == 0 || take_control(engine, input, fault));
    if (!ok && input->kind == INPUT_PACKET)
        tracker_refuse(&engine->tracker, arrival, fault, engine->tick);
    if (!ok || (controls > 0 && controls == packet->count))
        return ok;
    return tracker_receive(&engine->tracker, packet, arrival,
                           (struct moment){engine->tick, tick_to_us(engine->tick) - input->early_us}, fault);
}

bool engine_input(struct engine *engine, const struct input *input, struct fault *fault)
{
    switch (input->kind) {
    case INPUT_PACKET:
    case INPUT_CONTROL:
        return take_packet(engine, input, fault);
    case INPUT_FAULT:
        *fault = *input->fault;
        tracker_refuse(&engine->tracker, &input->packet, fault, engine->tick);
        return false;
    case INPUT_CLOCK:
        engine->world.staging.director.minute_of_week = input->minute_of_week;
        break;
    case INPUT_SHOW:
        change_show(engine, input->show);
        break;
    case INPUT_STAGE:
        stage(engine, input->workshop);
        stage_draft_if_ready(engine);
        break;
    }
    return true;
}

static void gather_visitors(struct engine *engine)
{
    const struct nodes *nodes = &engine->tracker.nodes;
    engine->visitors.count = 0;
    for (int slot = 0; slot < MAX_NODES; slot++) {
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
    if (!engine->only_tracks)
        world_step(&engine->world, &engine->visitors, engine->tracker.nodes.entered);
    engine->tick++;
}

struct frame engine_frame(const struct engine *engine)
{
    struct frame frame = {
        .tick = engine->tick,
        .stage_px = rect_at(show_stage_rect(engine->show), 1, 1),
        .nodes = {MAX_NODES, engine->node_x, engine->node_y, engine->node_level},
        .screens = engine->show->frame_screens,
        .screen_count = engine->show->screens.count,
        .aids = engine->aids,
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

void engine_archive(struct engine *engine, struct archive *archive)
{
    archive_field(archive, engine->tick);
    archive_field(archive, engine->aids);
    archive_check_bool(archive, &engine->aids.shows_test_card);
    archive_check_bool(archive, &engine->aids.shows_target);
    archive_field(archive, engine->events.whereabouts);
    tracker_archive(&engine->tracker, archive);
    world_archive(&engine->world, archive);
    if (!archive->out && !archive->in.failed)
        gather_visitors(engine);
}

uint64_t engine_signature(void)
{
    /* Hashed as memory, so that the order of bytes counts too. */
    const size_t layout[] = {ENGINE_REVISION,        sizeof(struct sender),      sizeof(struct node),
                             sizeof(struct staging), sizeof(struct whereabouts), FAULT_KIND_COUNT};
    return hash_bytes(0, layout, sizeof layout);
}
