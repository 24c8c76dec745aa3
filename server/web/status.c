#include "server/web/status.h"

#include "server/show/path.h"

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

/* What its tracker said, before calibration. NULL while it coasts. */
static json_t *sample_json(const struct node *node)
{
    const struct point *point = node->sighting_count ? (const struct point *)node->sightings[0] : NULL;
    return point ? json_pack("[ff]", point->heard.sample.x, point->heard.sample.y) : NULL;
}

/* NULL for a sender that no <source> applies to. */
static json_t *path_json(const struct show_source *source)
{
    char part[MAX_PATH_PART];
    path_part_from(source->name ? source->name : "", part);
    if (source->number == 0)
        return NULL;
    return source->name ? json_sprintf(PATH_ROOT "/sources/%s", part)
                        : json_sprintf(PATH_ROOT "/sources/%d", source->number);
}

static json_t *nodes_json(const struct nodes *nodes)
{
    json_t *list = json_array();
    for (int slot = 0; slot < nodes->settings->max; slot++) {
        const struct node *node = &nodes->slots[slot];
        if (!node->visitor)
            continue;
        json_array_append_new(
            list, json_pack("{si sI ss sI so so so so so so so*}", "slot", slot, "visitor",
                            (json_int_t)node->visitor, "source", node->source, "id", (json_int_t)node->id,
                            "x", thousandths(node->position_px.x), "y", thousandths(node->position_px.y),
                            "raw_x", thousandths(node->raw_px.x), "raw_y", thousandths(node->raw_px.y), "vx",
                            thousandths(node->velocity_px_s.x), "vy", thousandths(node->velocity_px_s.y),
                            "sample", sample_json(node)));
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
            list, json_pack("{ss so? sb ss ss ss so so so so so so so so}", "name", sender->label, "path",
                            path_json(sender->source), "own_port", sender->inlet != 0, "address",
                            address_to_text(sender->address).text, "dialect", sender->dialect->name,
                            "calls_itself", sender->name, "packets", whole(sender->counts.packets), "rate",
                            whole(sender->counts.rate_hz), "ignored", whole(sender->counts.ignored),
                            "rejections", rejections_json(sender->counts.rejected_by_kind), "late_frames",
                            whole(sender->counts.late_frames), "points", whole(sender->table.shown), "frozen",
                            whole(sender_count_hidden(sender, 0).frozen), "silent_s",
                            thousandths((float)(engine->tick - sender->heard_tick) * TICK_S)));
    }
    return list;
}

static json_t *zones_json(const struct engine *engine)
{
    json_t *list = json_array();
    for (size_t i = 0; i < engine->show->zones.count; i++)
        json_array_append_new(list, json_pack("{ss si}", "name", show_zone_at(engine->show, i)->name, "count",
                                              engine->events.whereabouts.counts[1 + i]));
    return list;
}

static json_t *renderers_json(const struct renderers *all)
{
    json_t *list = json_array();
    for (const struct renderer *renderer = TAILQ_FIRST(&all->list); renderer;
         renderer = TAILQ_NEXT(renderer, link))
        json_array_append_new(
            list, json_pack("{ss ss ss ss ss si si so so so so so}", "address",
                            address_to_text(renderer->address).text, "screen", renderer->report.screen,
                            "display", renderer->report.display, "connector", renderer->report.connector,
                            "place", renderer->report.place, "width", renderer->report.width, "height",
                            renderer->report.height, "fps", thousandths(renderer->report.frames_per_s),
                            "lag_ms", thousandths(renderer->lag_ms), "frames", whole(renderer->flow.sent),
                            "skipped", whole(renderer->flow.skipped), "bytes", whole(renderer->bytes_sent)));
    return list;
}

static json_t *timing_json(const struct ticker *ticker)
{
    return json_pack("{so so so so}", "late_p99_ms", thousandths(ticker_lateness_p99_us(ticker) / 1000),
                     "tick_ms", thousandths(ticker->cost_us / 1000), "late_ms",
                     thousandths(ticker->lateness_us / 1000), "dropped_ticks", whole(ticker->pacer.dropped));
}

static json_t *desk_json(const struct engine *engine)
{
    const struct staging *staging = &engine->world.staging;
    json_t *target = engine->aids.shows_target ? json_pack("[oo]", thousandths(engine->aids.target_px.x),
                                                           thousandths(engine->aids.target_px.y))
                                               : json_null();
    return json_pack("{sb sb sb so sb sb}", "held", staging->director.held_scene != NO_SCENE, "blackout",
                     staging->is_blacked_out, "testcard", engine->aids.shows_test_card, "target", target,
                     "open", staging->direction.is_open, "idle", staging->direction.is_idle);
}

static json_t *show_json(const struct daemon *daemon)
{
    struct keeper_status kept = keeper_status(daemon->keeper);
    return json_pack("{so sb sb sb sb so ss ss}", "changes", whole(daemon->engine->show_changes), "building",
                     daemon->engine->draft != daemon->engine->show, "has_file", kept.has_file, "unsaved",
                     kept.has_unsaved_changes, "saving", kept.is_saving, "saves", whole(kept.saves),
                     "save_problem", kept.save_problem.text, "remark", kept.remark.text);
}

json_t *history_json(const struct daemon *daemon)
{
    json_t *most = json_array();
    json_t *entered = json_array();
    int64_t tick = daemon->engine->tick;
    for (int64_t ago = tick / TICKS_PER_MINUTE < MINUTES_PER_DAY ? tick / TICKS_PER_MINUTE
                                                                 : MINUTES_PER_DAY - 1;
         ago >= 0; ago--) {
        json_array_append_new(most, json_integer(ledger_minute(&daemon->ledger, tick, ago)->most));
        json_array_append_new(entered, json_integer(ledger_minute(&daemon->ledger, tick, ago)->entered));
    }
    return json_pack("{so so so}", "most", most, "entered", entered, "visits_today",
                     whole(daemon->ledger.visits));
}

json_t *status_json(const struct daemon *daemon)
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
                            json_pack("{ss so so}", "folder", folder.text, "bytes", whole(recording.bytes),
                                      "asset_bytes", whole(recording.asset_bytes)));
    }
    json_object_set_new(status, "timing", timing_json(&daemon->ticker));
    json_object_set_new(status, "desk", desk_json(engine));
    json_object_set_new(status, "show", show_json(daemon));
    return status;
}
