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

/* NULL for a sender that no <source> applies to. */
static json_t *path_json(const struct show *show, const struct show_source *source)
{
    char part[MAX_PATH_PART];
    if (source->number == 0)
        return NULL;
    path_part_of(show->sources, (size_t)source->number - 1, part);
    return json_sprintf(PATH_ROOT "/sources/%s", part);
}

static void add_body(json_t *node, const struct body *body)
{
    json_t *joints = json_object();
    json_t *outline = json_array();
    for (size_t i = 0; i < BODY_POINTS; i++) {
        json_t *at = body_has_point(body, i)
                         ? json_pack("[oo]", thousandths(body->points[i].x), thousandths(body->points[i].y))
                         : NULL;
        if (at && i < JOINT_COUNT)
            json_object_set_new(joints, JOINT_NAMES[i], at);
        else if (at)
            json_array_append_new(outline, at);
    }
    json_object_update_new(node, json_pack("{sO* sO*}", "joints", body->joints_seen ? joints : NULL,
                                           "outline", body->outline_count ? outline : NULL));
    json_decref(joints);
    json_decref(outline);
}

static json_t *nodes_json(const struct engine *engine)
{
    const struct visitors *visitors = engine_visitors(engine);
    json_t *list = json_array();
    for (const struct visitor *v = visitors->items; v < visitors->items + visitors->count; v++) {
        struct node_view node = engine_node(engine, v->slot);
        json_array_append_new(
            list,
            json_pack("{si sI ss sI so so so so so so so so* ss* ss*}", "slot", v->slot, "visitor",
                      (json_int_t)v->number, "source", node.source, "id", (json_int_t)node.id, "x",
                      thousandths(v->position_px.x), "y", thousandths(v->position_px.y), "raw_x",
                      thousandths(node.raw_px.x), "raw_y", thousandths(node.raw_px.y), "vx",
                      thousandths(v->velocity_px_s.x), "vy", thousandths(v->velocity_px_s.y), "still_s",
                      whole((uint64_t)node.still_ticks / TICKS_PER_SECOND), "sample",
                      node.has_sample ? json_pack("[ff]", node.sample.x, node.sample.y) : NULL, "dialect",
                      node.dialect, "address", node.has_sample ? address_to_text(node.address).text : NULL));
        if (v->body)
            add_body(json_array_get(list, json_array_size(list) - 1), v->body);
    }
    return list;
}

static json_t *counts_json(const struct census *census, uint64_t today)
{
    return json_pack("{so so so so so so so si}", "today", whole(today), "packets", whole(census->packets),
                     "rejected", whole(census->rejected), "ignored", whole(census->ignored), "entered",
                     whole(census->entered), "left", whole(census->left), "overflow", whole(census->overflow),
                     "waiting", census->waiting);
}

static json_t *rejections_json(const uint64_t by_kind[FAULT_KIND_COUNT])
{
    json_t *object = json_object();
    for (enum fault_kind kind = 0; kind < FAULT_KIND_COUNT; kind++)
        json_object_set_new(object, fault_name(kind), whole(by_kind[kind]));
    return object;
}

/* A lidar's echoes are given on the stage. */
static json_t *sensor_json(const struct show *show, const struct sensor_post *post)
{
    const struct show_source *source = show_source_at(show, (size_t)post->number - 1);
    json_t *points = json_array();
    for (const vec2 *p = post->points; p < post->points + post->point_count; p++) {
        struct point2 at;
        if (homography_apply(&source->to_stage, (struct point2){(double)p->x, (double)p->y}, &at) &&
            fabs(at.x) + fabs(at.y) < 1e6)
            json_array_append_new(points, json_pack("[ii]", (int)at.x, (int)at.y));
    }
    return json_pack("{ss si so? sb sb ss so so}", "name", post->name.text, "number", post->number, "path",
                     path_json(show, source), "placed", source_is_placed(source), "remote",
                     post->arguments.size == 0, "problem", post->problem.text, "rate",
                     thousandths(post->rate_hz), "points", points);
}

static json_t *sensors_json(const struct daemon *daemon)
{
    const struct show *show = engine_show(daemon->engine);
    json_t *list = json_array();
    for (size_t i = 0; i < daemon->sensors.count; i++)
        if ((size_t)daemon->sensors.posts[i]->number <= show->sources.count)
            json_array_append_new(list, sensor_json(show, daemon->sensors.posts[i]));
    return list;
}

static json_t *sources_json(const struct engine *engine)
{
    json_t *list = json_array();
    for (size_t i = 0; i < engine_census(engine).sender_count; i++) {
        struct sender_view sender = engine_sender(engine, i, 0);
        if (sender.is_superseded)
            continue;
        json_array_append_new(
            list,
            json_pack("{ss so? sb sb sb sb ss ss ss so so so so so so so so}", "name", sender.label, "path",
                      path_json(engine_show(engine), sender.source), "own_port", sender.has_own_inlet,
                      "own_host", sender.source->from.is_set, "dialled", sender.source->connect.port != 0,
                      "connected", sender.is_on_line, "address", address_to_text(sender.address).text,
                      "dialect", sender.dialect, "calls_itself", sender.calls_itself, "packets",
                      whole(sender.packets), "rate", whole(sender.rate_hz), "ignored", whole(sender.ignored),
                      "rejections", rejections_json(sender.rejected_by_kind), "late_frames",
                      whole(sender.late_rounds), "points", whole(sender.shown), "frozen",
                      whole(sender.frozen), "silent_s",
                      thousandths((float)(engine_now(engine) - sender.heard_tick) * TICK_S)));
    }
    return list;
}

static json_t *sends_json(const struct links *links)
{
    json_t *list = json_array();
    for (const struct announcer *a = links->announcers; a < links->announcers + links->announcer_count; a++)
        json_array_append_new(
            list, json_pack("{so so}", "to", json_sprintf("%s:%u", a->settings.to.host, a->settings.to.port),
                            "address",
                            a->out.lookup.is_known ? json_string(address_to_text(a->out.lookup.address).text)
                                                   : json_null()));
    return list;
}

static json_t *zones_json(const struct engine *engine)
{
    json_t *list = json_array();
    for (size_t i = 0; i < engine_show(engine)->zones.count; i++)
        json_array_append_new(list, json_pack("{ss si}", "name", show_zone_at(engine_show(engine), i)->name,
                                              "count", engine_zone_count(engine, i)));
    return list;
}

static json_t *renderers_json(const struct renderers *all)
{
    json_t *list = json_array();
    for (const struct renderer *renderer = TAILQ_FIRST(&all->list); renderer;
         renderer = TAILQ_NEXT(renderer, link))
        json_array_append_new(
            list,
            json_pack("{so sb ss ss ss ss ss ss si si so so so so so}", "number", whole(renderer->number),
                      "audible", renderer->is_audible, "backend", renderer->report.backend, "address",
                      address_to_text(renderer->address).text, "screen", renderer->report.screen, "display",
                      renderer->report.display, "connector", renderer->report.connector, "place",
                      renderer->report.place, "width", renderer->report.width, "height",
                      renderer->report.height, "fps", thousandths(renderer->report.frames_per_s), "lag_ms",
                      thousandths(renderer->lag_ms), "frames", whole(renderer->flow.sent), "skipped",
                      whole(renderer->flow.skipped), "bytes", whole(renderer->bytes_sent)));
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
    struct desk desk = engine_desk(engine);
    json_t *target = desk.aids.shows_target ? json_pack("[oo]", thousandths(desk.aids.target_px.x),
                                                        thousandths(desk.aids.target_px.y))
                                            : json_null();
    return json_pack("{sb sb sb so sb sb}", "held", desk.held_scene != NULL, "blackout", desk.is_blacked_out,
                     "testcard", desk.aids.shows_test_card, "target", target, "open", desk.is_open, "idle",
                     desk.is_idle);
}

static json_t *live_json(const struct engine *engine)
{
    json_t *object = json_object();
    const char *address;
    struct part part;
    for (size_t i = 0; engine_live_value(engine, i, &address, &part); i++) {
        struct buffer text = {0};
        param_format(part.param, part.element, &text);
        json_object_set_new(object, address, json_string(buffer_text(&text)));
        buffer_free(&text);
    }
    return object;
}

static json_t *show_json(const struct daemon *daemon)
{
    struct keeper_status kept = keeper_status(daemon->keeper);
    return json_pack("{so so sb sb sb sb so ss ss}", "changes", whole(engine_changes(daemon->engine).drafts),
                     "undo_steps", whole(daemon->undo.count), "building",
                     engine_draft(daemon->engine) != engine_show(daemon->engine), "has_file", kept.has_file,
                     "unsaved", kept.has_unsaved_changes, "saving", kept.is_saving, "saves",
                     whole(kept.saves), "save_problem", kept.save_problem.text, "remark", kept.remark.text);
}

json_t *history_json(const struct daemon *daemon)
{
    json_t *most = json_array();
    json_t *entered = json_array();
    int64_t tick = engine_now(daemon->engine);
    for (int64_t ago = tick / TICKS_PER_MINUTE < MINUTES_PER_DAY ? tick / TICKS_PER_MINUTE
                                                                 : MINUTES_PER_DAY - 1;
         ago >= 0; ago--) {
        json_array_append_new(most, json_integer(history_minute(&daemon->history, tick, ago)->most));
        json_array_append_new(entered, json_integer(history_minute(&daemon->history, tick, ago)->entered));
    }
    return json_pack("{so so so}", "most", most, "entered", entered, "visits_today",
                     whole(clerk_visits_today(&daemon->clerk)));
}

json_t *status_json(const struct daemon *daemon)
{
    const struct engine *engine = daemon->engine;
    json_t *status =
        json_pack("{ss sI sI ss s{si si}}", "version", SCOOT_VERSION, "started_ms",
                  (json_int_t)(daemon->started_us / 1000), "tick", (json_int_t)engine_now(engine), "scene",
                  engine_desk(engine).scene, "stage", "width", engine_show(engine)->stage.width_px, "height",
                  engine_show(engine)->stage.height_px);
    struct census census = engine_census(engine);
    json_object_set_new(status, "health", health_json(daemon));
    json_object_set_new(status, "nodes", nodes_json(engine));
    json_object_set_new(status, "counts", counts_json(&census, clerk_visits_today(&daemon->clerk)));
    json_object_set_new(status, "rejections", rejections_json(census.rejected_by_kind));
    json_object_set_new(status, "sources", sources_json(engine));
    json_object_set_new(status, "sensors", sensors_json(daemon));
    json_object_set_new(status, "sends", sends_json(daemon->links));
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
    json_object_set_new(status, "live", live_json(engine));
    json_object_set_new(status, "show", show_json(daemon));
    status_add_show(status, daemon);
    return status;
}
