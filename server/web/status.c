#include "server/io/status.h"

#include <jansson.h>

static json_t *whole(uint64_t number)
{
    return json_integer((json_int_t)number);
}

static json_t *thousandths(float number)
{
    return json_real(round((double)number * 1000) / 1000 + 0.0);
}

static json_t *sentences_json(const struct sentences *sentences)
{
    json_t *list = json_array();
    for (size_t i = 0; i < sentences->count; i++)
        json_array_append_new(list, json_string(sentences->items[i].text));
    return list;
}

static json_t *health_json(const struct daemon *daemon)
{
    struct health health;
    daemon_assess(daemon, &health);
    return json_pack("{sb so so}", "ok", health.reasons.count == 0, "reasons",
                     sentences_json(&health.reasons), "notes", sentences_json(&health.notes));
}

static json_t *nodes_json(const struct nodes *nodes)
{
    json_t *list = json_array();
    for (int slot = 0; slot < nodes->settings->max; slot++) {
        const struct node *node = &nodes->slots[slot];
        if (!node->visitor)
            continue;
        json_array_append_new(
            list, json_pack("{si sI ss sI so so so so so so}", "slot", slot, "visitor",
                            (json_int_t)node->visitor, "source", node->source, "id", (json_int_t)node->id,
                            "x", thousandths(node->position_px.x), "y", thousandths(node->position_px.y),
                            "raw_x", thousandths(node->raw_px.x), "raw_y", thousandths(node->raw_px.y), "vx",
                            thousandths(node->velocity_px_s.x), "vy", thousandths(node->velocity_px_s.y)));
    }
    return list;
}

static json_t *counts_json(const struct tracker *tracker)
{
    const struct nodes *nodes = &tracker->nodes;
    return json_pack("{so so so so so so si}", "packets", whole(tracker->packets), "rejected",
                     whole(tracker->rejected), "ignored", whole(tracker->ignored), "entered",
                     whole(nodes->entered), "left", whole(nodes->left), "overflow", whole(nodes->overflow),
                     "waiting", nodes->waiting);
}

static json_t *rejections_json(const uint64_t by_kind[FAULT_KIND_COUNT])
{
    json_t *object = json_object();
    for (enum fault_kind kind = 0; kind < FAULT_KIND_COUNT; kind++)
        json_object_set_new(object, fault_name(kind), whole(by_kind[kind]));
    return object;
}

static json_t *sources_json(const struct engine *engine)
{
    json_t *list = json_array();
    for (size_t i = 0; i < engine->tracker.sender_count; i++) {
        const struct sender *sender = engine->tracker.senders[i];
        json_array_append_new(
            list, json_pack("{ss ss ss ss so so so so so so so so}", "name", sender->label, "address",
                            address_to_text(sender->address).text, "dialect", sender->dialect->name,
                            "calls_itself", sender->name, "packets", whole(sender->counts.packets), "rate",
                            whole(sender->counts.rate_hz), "ignored", whole(sender->counts.ignored),
                            "rejections", rejections_json(sender->counts.rejected_by_kind), "late_frames",
                            whole(sender->counts.late_frames), "points", whole(sender->table.shown), "frozen",
                            whole(sender_count_frozen(sender)), "silent_s",
                            thousandths((float)(engine->tick - sender->heard_tick) * TICK_S)));
    }
    return list;
}

static json_t *zones_json(const struct engine *engine)
{
    json_t *list = json_array();
    for (size_t i = 0; i < engine->show->zones.count; i++)
        json_array_append_new(list, json_pack("{ss si}", "name", show_zone_at(engine->show, i)->name, "count",
                                              engine->events.occupancy.counts[1 + i]));
    return list;
}

static json_t *renderers_json(const struct renderers *all)
{
    json_t *list = json_array();
    for (const struct renderer *renderer = TAILQ_FIRST(&all->list); renderer;
         renderer = TAILQ_NEXT(renderer, link))
        json_array_append_new(list,
                              json_pack("{ss so so so}", "address", address_to_text(renderer->address).text,
                                        "frames", whole(renderer->flow.sent), "skipped",
                                        whole(renderer->flow.skipped), "bytes", whole(renderer->bytes_sent)));
    return list;
}

static json_t *timing_json(const struct ticker *ticker)
{
    return json_pack("{so so so}", "tick_ms", thousandths(ticker->cost_us / 1000), "late_ms",
                     thousandths(ticker->lateness_us / 1000), "dropped_ticks", whole(ticker->pacer.dropped));
}

static int append(const char *text, size_t size, void *out)
{
    buffer_bytes(out, text, size);
    return 0;
}

void status_write(const struct daemon *daemon, struct buffer *out)
{
    const struct engine *engine = daemon->engine;
    json_t *status =
        json_pack("{ss sI ss s{si si}}", "version", SCOOT_VERSION, "tick", (json_int_t)engine->tick, "scene",
                  world_scene(&engine->world)->settings->name, "stage", "width", engine->show->stage.width_px,
                  "height", engine->show->stage.height_px);
    json_object_set_new(status, "health", health_json(daemon));
    json_object_set_new(status, "nodes", nodes_json(&engine->tracker.nodes));
    json_object_set_new(status, "counts", counts_json(&engine->tracker));
    json_object_set_new(status, "rejections", rejections_json(engine->tracker.rejected_by_kind));
    json_object_set_new(status, "sources", sources_json(engine));
    json_object_set_new(status, "zones", zones_json(engine));
    json_object_set_new(status, "renderers", renderers_json(&daemon->renderers));
    if (daemon->recorder) {
        struct recorder_status recording = recorder_status(daemon->recorder);
        struct error folder;
        error_set(&folder, "%s", recording.folder);
        json_object_set_new(status, "recording",
                            json_pack("{ss so}", "folder", folder.text, "bytes", whole(recording.bytes)));
    }
    json_object_set_new(status, "timing", timing_json(&daemon->ticker));
    json_dump_callback(status, append, out, JSON_REAL_PRECISION(12));
    buffer_u8(out, '\n');
    json_decref(status);
}
