#include "server/engine/control.h"
#include "server/engine/inside.h"

#include <stdlib.h>
#include <string.h>

enum { CLOCK_VERSION = 1, AWAITED_VERSION = 1 };

/* Most parameters are read afresh in every tick. These are the ones that something has been worked out from.
 */
static void on_live_change(void *context, const struct element *root, bool is_released)
{
    struct engine *engine = context;
    if (root && root->schema == &SOURCE_SCHEMA)
        tracker_follow(&engine->tracker, engine->show, engine->tick);
    else
        world_redress(&engine->world, root, is_released);
}

struct engine *engine_create(struct show *show, struct engine_config config, struct error *error)
{
    size_t held_scene = 0;
    if (config.scene && !show_find_scene(show, config.scene, &held_scene, error)) {
        show_release(show);
        return NULL;
    }
    struct engine *engine = memory_zeroed(1, sizeof *engine);
    engine->config = config;
    engine->tick = config.first_tick;
    engine->show = show;
    engine->draft = show_hold(show);
    engine->live = (struct live){on_live_change, engine, show};
    engine->performer = (struct performer){&engine->live, &engine->world, .runaway.tick = -1};
    rules_follow(&engine->rules, show);
    tracker_init(&engine->tracker, show);
    events_init(&engine->events, show);
    world_init(&engine->world, show, config.scene ? (int)held_scene : NO_SCENE, config.simd);
    return engine;
}

void engine_destroy(struct engine *engine)
{
    live_free(&engine->live);
    performer_free(&engine->performer);
    tracker_free(&engine->tracker);
    world_free(&engine->world);
    events_free(&engine->events);
    packet_free(&engine->packet);
    show_release(engine->show);
    show_release(engine->draft);
    free(engine->awaited_scene);
    free(engine);
}

struct workshop *engine_plan(const struct engine *engine, const struct show *show)
{
    return world_plan(&engine->world, show);
}

static void hold_awaited_scene(struct engine *engine)
{
    const char *name = engine->awaited_scene;
    size_t index;
    struct error ignored;
    if (!name || !name[0])
        return;
    if (show_find_scene(engine->show, name, &index, &ignored))
        engine->world.staging.director.held_scene = (int)index;
    else if (show_find_scene(engine->draft, name, &index, &ignored))
        return;
    else if (strcmp(name, "auto") == 0)
        engine->world.staging.director.held_scene = NO_SCENE;
    engine->awaited_scene[0] = '\0';
}

static void stage(struct engine *engine, struct workshop *workshop)
{
    /* Layers are built from the show's text alone, as they are on a worker. */
    live_lift(&engine->live);
    while (workshop_build_next(workshop))
        continue;
    live_lay(&engine->live, workshop->show);
    tracker_follow(&engine->tracker, workshop->show, engine->tick);
    events_follow(&engine->events, engine->show, workshop->show);
    rules_follow(&engine->rules, workshop->show);
    world_follow(&engine->world, workshop);
    show_release(engine->show);
    engine->show = show_hold(workshop->show);
    engine->stagings++;
    hold_awaited_scene(engine);
}

/* Returns false if the draft has to wait for its words or its layers. */
static bool stage_draft_if_ready(struct engine *engine)
{
    if (!show_is_typeset(engine->draft))
        return false;
    struct workshop *workshop = engine_plan(engine, engine->draft);
    bool is_ready = workshop->ordered == 0 || !engine->config.has_builder;
    if (is_ready)
        stage(engine, workshop);
    workshop_destroy(workshop);
    return is_ready;
}

/* `touched` are the parameters of the old draft that an edit has set. */
static void redraft(struct engine *engine, struct show *show, const struct part *touched,
                    size_t touched_count)
{
    size_t live_count = engine->live.count;
    live_lift(&engine->live);
    live_yield(&engine->live, engine->draft, show, touched, touched_count);
    live_lay(&engine->live, engine->show);
    show_release(engine->draft);
    engine->draft = show;
    engine->drafts++;
    if (stage_draft_if_ready(engine) || live_count == 0)
        return;
    /* The show on stage stays for now, but its live values have been laid anew, and some may have ended. */
    struct workshop *same = engine_plan(engine, engine->show);
    tracker_follow(&engine->tracker, engine->show, engine->tick);
    world_follow(&engine->world, same);
    workshop_destroy(same);
}

/* It is the same, but that its words are set. */
static void adopt_staged_draft(struct engine *engine)
{
    show_release(engine->draft);
    engine->draft = show_hold(engine->show);
    engine->drafts++;
}

static void obey(struct engine *engine, const struct orders *orders)
{
    if (orders->scene) {
        free(engine->awaited_scene);
        engine->awaited_scene = memory_text(orders->scene);
        hold_awaited_scene(engine);
    }
    if (orders->cued_scene != NO_SCENE) {
        engine->world.staging.director.held_scene = NO_SCENE;
        director_cue(&engine->world.staging.director, orders->cued_scene, true);
    }
    for (struct reader in = reader_over(orders->triggers.data, orders->triggers.size); in.left > 0;)
        performer_pull_trigger(&engine->performer, reader_text(&in), 0);
    engine->world.staging.is_blacked_out = orders->is_blacked_out;
    engine->aids = orders->aids;
    if (orders->changed)
        redraft(engine, show_hold(orders->changed), orders->edit.touched, orders->edit.touched_count);
    for (size_t i = 0; i < orders->live_count; i++)
        live_obey(&engine->live, &orders->live_orders[i], NULL);
}

static bool take_control(struct engine *engine, const struct input *input, struct fault *fault)
{
    if (input->kind != INPUT_CONTROL && !show_allows(engine->show, input->packet.from.host))
        return fault_set(fault, FAULT_WRONG_HOST,
                         "this host may not control the show; <allow host=\"%s\"/> would let it",
                         host_to_text(input->packet.from.host).text);
    const struct staging *staging = &engine->world.staging;
    struct orders orders = {&engine->live, staging->is_blacked_out, engine->aids, {engine->draft}, NO_SCENE};
    fault->kind = FAULT_BAD_CONTROL;
    bool ok = control_read(&orders, &engine->packet, &fault->cause);
    if (ok)
        obey(engine, &orders);
    orders_free(&orders);
    return ok;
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
    case INPUT_HANG_UP:
        roster_hang_up(&engine->tracker.roster, &input->packet, engine->tick);
        break;
    case INPUT_STOP:
        world_doom_script(&engine->world, &input->stop);
        break;
    case INPUT_CLOCK:
        engine->world.staging.director.local_minute = input->local_minute;
        break;
    case INPUT_SHOW:
        redraft(engine, input->show, NULL, 0);
        break;
    case INPUT_STAGE:
        stage(engine, input->workshop);
        if (!show_is_typeset(engine->draft) && engine->draft->meaning == engine->show->meaning)
            adopt_staged_draft(engine);
        stage_draft_if_ready(engine);
        break;
    case INPUT_LEAP:
        tracker_free(&engine->tracker);
        tracker_init(&engine->tracker, engine->show);
        engine->tick = input->tick;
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
            (struct visitor){slot,
                             node->visitor,
                             node->position_px,
                             node->previous_px,
                             node->velocity_px_s,
                             body_exists(&node->body) ? &node->body : NULL};
    }
}

static struct attendance attendance_of(const struct nodes *nodes)
{
    struct attendance attendance = {.entered = nodes->entered};
    for (const struct node *node = nodes->slots; node < nodes->slots + nodes->settings->max; node++)
        attendance.present += node->visitor && !node_is_fixture(node);
    return attendance;
}

void engine_take_words(struct engine *engine, const struct word_order *order)
{
    world_take_words(&engine->world, order);
}

/* It is made ready as it goes, so that a rule can prepare it before it comes on again. */
static void restart_scene(struct engine *engine, const struct show_scene *scene)
{
    live_release_within(&engine->live, &scene->element);
    world_reset(&engine->world, &(struct action){{ACTION_SCHEMAS[ACTION_RESET]}, .scene = scene->name});
}

static void act(void *context, const struct action *action, struct cause cause, const char *who)
{
    performer_do(context, action, cause, who);
}

static void run_scripts(struct engine *engine)
{
    events_describe(&engine->events, engine->show, &engine->visitors);
    world_react(&engine->world, (struct reaction){.visitors = &engine->visitors,
                                                  engine_events(engine),
                                                  .watch = engine->config.watch,
                                                  .act = act,
                                                  .context = &engine->performer});
}

void engine_tick(struct engine *engine)
{
    performer_begin(&engine->performer, engine->tick);
    live_step(&engine->live);
    tracker_tick(&engine->tracker, engine->tick);
    gather_visitors(engine);
    events_step(&engine->events, engine->show, &engine->visitors, engine->tick);
    if (!engine->config.only_tracks)
        world_step(&engine->world, &engine->visitors, attendance_of(&engine->tracker.nodes));
    if (engine->world.gone && engine->world.gone->restarts)
        restart_scene(engine, engine->world.gone);
    events_add_world(&engine->events, &engine->world, &engine->performer);
    rules_step(&engine->rules, engine_events(engine), &engine->performer);
    if (engine->show->script_count > 0 && !engine->config.only_tracks)
        run_scripts(engine);
    engine->tick++;
}

uint64_t engine_hash(const struct engine *engine)
{
    uint64_t hash = hash_u64(0, (uint64_t)engine->tick);
    for (size_t i = 0; i < engine->visitors.count; i++) {
        const struct visitor *visitor = &engine->visitors.items[i];
        hash = hash_u64(hash_u64(hash, (uint64_t)visitor->slot), (uint64_t)visitor->number);
        hash = hash_bytes(hash, &visitor->position_px, sizeof visitor->position_px);
        for (size_t j = 0; visitor->body && j < BODY_POINTS; j++)
            hash = body_has_point(visitor->body, j)
                       ? hash_bytes(hash, &visitor->body->points[j], sizeof(vec2))
                       : hash;
    }
    if (engine->rules.count + engine->show->variables.count + engine->show->script_count > 0)
        hash = rules_hash(&engine->rules, live_hash(&engine->live, hash));
    return scene_hash(world_scene(&engine->world), hash);
}

#define S struct aids
static const struct layout AIDS_LAYOUT =
    LAYOUT(S, FIELD(S, shows_test_card), FIELD(S, shows_target), FIELD(S, target_px));
#undef S

static bool archive_clock(void *owner, struct archive *archive)
{
    struct engine *engine = owner;
    archive_ticks(archive, engine->tick);
    archive_records(archive, &AIDS_LAYOUT, &engine->aids, 1);
    return true;
}

static bool archive_awaited_scene(void *owner, struct archive *archive)
{
    archive_text(archive, &((struct engine *)owner)->awaited_scene);
    return true;
}

/* Live values come before the tracker, which they would otherwise have follow the show once too often. */
void engine_snapshot(struct engine *engine, struct snapshot *snapshot)
{
    snapshot_section(snapshot, "clock", CLOCK_VERSION, archive_clock, engine);
    snapshot_section(snapshot, "awaited", AWAITED_VERSION, archive_awaited_scene, engine);
    live_snapshot(&engine->live, snapshot);
    performer_snapshot(&engine->performer, snapshot);
    rules_snapshot(&engine->rules, snapshot);
    events_snapshot(&engine->events, snapshot);
    tracker_snapshot(&engine->tracker, snapshot);
    world_snapshot(&engine->world, snapshot);
}

void engine_save(const struct engine *engine, struct buffer *out)
{
    /* The function that saves also restores, and so cannot promise to change nothing. */
    engine_snapshot((struct engine *)engine, &(struct snapshot){ARCHIVE_SAVE, out});
}

enum restoration engine_restore(struct engine *engine, struct reader snapshot)
{
    struct snapshot loading = {ARCHIVE_LOAD, .in = snapshot};
    engine_snapshot(engine, &loading);
    if (loading.is_damaged)
        return NOT_RESTORED;
    gather_visitors(engine);
    return loading.fresh_parts > 0 ? RESTORED_IN_PART : RESTORED;
}
