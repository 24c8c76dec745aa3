#include "server/engine/events.h"

#include <stdlib.h>
#include <string.h>

enum { RESTATE_TICKS = TICKS_PER_SECOND / 2, MOST_EVENTS_PER_STAY = 3, EVENTS_VERSION = 2 };

/* All that a tick can bring, since a step does not allocate. */
static void make_room(struct events *events, const struct show *show)
{
    size_t most = events->owed + (MOST_EVENTS_PER_STAY * MAX_NODES + 2) * (1 + show->zones.count) +
                  MAX_HITS_PER_TICK + MAX_WAITING_TRIGGERS + 2;
    events->items = memory_reserve(events->items, &events->capacity, most, sizeof *events->items);
}

void events_init(struct events *events, const struct show *show)
{
    make_room(events, show);
}

void events_free(struct events *events)
{
    free(events->items);
    arena_free(&events->names);
}

static void report(struct events *events, const struct show *show, size_t place, struct event event)
{
    event.subject = place > 0 ? show_zone_at(show, place - 1)->name : NULL;
    events->items[events->count++] = event;
}

static void leave(struct events *events, const struct show *show, size_t place, int slot)
{
    struct whereabouts *o = &events->whereabouts;
    if (o->stay_ticks[slot][place] == 0)
        return;
    report(events, show, place,
           (struct event){EVENT_LEAVE, .slot = slot, .visitor = o->visitors[slot], .at_px = o->last_px[slot],
                          .stay_s = (float)o->stay_ticks[slot][place] * TICK_S});
    o->stay_ticks[slot][place] = 0;
    o->counts[place]--;
    events->crossed_px[place] = o->last_px[slot];
}

/* 0 if the show has no such zone. */
static size_t place_named(const struct show *show, const char *name)
{
    size_t place = show->zones.count;
    while (place > 0 && strcmp(show_zone_at(show, place - 1)->name, name) != 0)
        place--;
    return place;
}

/* Its count will never be restated, so a listener's note would hang. */
static void close_zone(struct events *events, const struct show *show, size_t place)
{
    for (int slot = 0; slot < MAX_NODES; slot++)
        leave(events, show, place, slot);
    report(events, show, place, (struct event){EVENT_COUNT});
    const char *name = arena_text(&events->names, show_zone_at(show, place - 1)->name);
    while (events->owed < events->count)
        events->items[events->owed++].subject = name;
}

void events_follow(struct events *events, const struct show *before, const struct show *show)
{
    struct whereabouts *o = &events->whereabouts;
    events->count = events->owed;
    if (events->owed == 0)
        arena_free(&events->names);
    for (size_t place = 1; place <= before->zones.count; place++)
        if (o->counts[place] > 0 && !place_named(show, show_zone_at(before, place - 1)->name))
            close_zone(events, before, place);
    make_room(events, show);

    size_t was[1 + MAX_ZONES] = {0};
    for (size_t place = 1; place <= show->zones.count; place++)
        was[place] = place_named(before, show_zone_at(show, place - 1)->name);
    memset(o->counts + 1, 0, MAX_ZONES * sizeof *o->counts);
    for (int slot = 0; slot < MAX_NODES; slot++) {
        int64_t stays[1 + MAX_ZONES];
        memcpy(stays, o->stay_ticks[slot], sizeof stays);
        for (size_t place = 1; place <= MAX_ZONES; place++) {
            o->stay_ticks[slot][place] = was[place] ? stays[was[place]] : 0;
            o->counts[place] += o->stay_ticks[slot][place] > 0;
        }
    }
}

static bool is_in(const struct show_zone *zone, const struct visitor *visitor, bool was_in)
{
    const struct body *body = visitor->body;
    bool is_near = was_in && polygon_distance(zone->outline, visitor->position_px) <= zone->margin_px;
    for (size_t i = 0; was_in && body && i < BODY_POINTS && !is_near; i++)
        is_near =
            body_has_point(body, i) && polygon_distance(zone->outline, body->points[i]) <= zone->margin_px;
    return is_near || polygon_contains(zone->outline, visitor->position_px) ||
           (body && body_touches(body, zone->outline));
}

static void follow(struct events *events, const struct show *show, size_t place,
                   const struct visitor *visitor)
{
    struct whereabouts *o = &events->whereabouts;
    int64_t *stay_ticks = &o->stay_ticks[visitor->slot][place];
    const struct show_zone *zone = place > 0 ? show_zone_at(show, place - 1) : NULL;
    o->last_px[visitor->slot] = visitor->position_px;
    if (zone && !is_in(zone, visitor, *stay_ticks > 0)) {
        leave(events, show, place, visitor->slot);
        return;
    }
    struct event event = {
        EVENT_ENTER, NULL, visitor->slot, visitor->number, visitor->position_px, (float)*stay_ticks * TICK_S};
    if (*stay_ticks == 0) {
        report(events, show, place, event);
        o->counts[place]++;
        events->crossed_px[place] = visitor->position_px;
    } else if (zone && *stay_ticks == seconds_to_ticks(zone->dwell_s)) {
        event.kind = EVENT_DWELL;
        report(events, show, place, event);
    }
    ++*stay_ticks;
}

void events_step(struct events *events, const struct show *show, const struct visitors *visitors,
                 int64_t tick)
{
    struct whereabouts *o = &events->whereabouts;
    size_t places = 1 + show->zones.count;
    int counts_before[1 + MAX_ZONES];
    memcpy(counts_before, o->counts, sizeof counts_before);
    events->count = events->owed;
    events->owed = 0;

    int64_t present[MAX_NODES] = {0};
    for (size_t i = 0; i < visitors->count; i++)
        present[visitors->items[i].slot] = visitors->items[i].number;
    for (int slot = 0; slot < MAX_NODES; slot++) {
        for (size_t place = places; o->visitors[slot] != present[slot] && place-- > 0;)
            leave(events, show, place, slot);
        o->visitors[slot] = present[slot];
    }
    for (size_t i = 0; i < visitors->count; i++)
        for (size_t place = 0; place < places; place++)
            follow(events, show, place, &visitors->items[i]);
    for (size_t place = 0; place < places; place++) {
        int count = o->counts[place];
        if (count != counts_before[place] || tick % RESTATE_TICKS == 0)
            report(events, show, place, (struct event){EVENT_COUNT, .count = count});
        if ((count == 0) != (counts_before[place] == 0))
            report(events, show, place,
                   (struct event){count ? EVENT_OCCUPIED : EVENT_EMPTY, .at_px = events->crossed_px[place]});
    }
}

void events_add_world(struct events *events, const struct world *world, struct performer *performer)
{
    const char *scene = world_scene(world)->settings->name;
    const struct hits *hits = &world->hits;
    for (size_t i = 0; i < events->count; i++)
        events->items[i].chain = events->items[i].subject ? performer->zone_chain : 0;
    performer->zone_chain = 0;
    if (world->staging.direction.is_open != events->is_open)
        events->items[events->count++] = (struct event){events->is_open ? EVENT_CLOSE : EVENT_OPEN};
    events->is_open = world->staging.direction.is_open;
    uint64_t scene_hash = hash_bytes(0, scene, strlen(scene));
    if (scene_hash != events->scene)
        events->items[events->count++] = (struct event){EVENT_SCENE, scene, .chain = performer->scene_chain};
    events->scene = scene_hash;
    for (const struct hit *hit = hits->items; hit < hits->items + hits->count; hit++)
        events->items[events->count++] =
            (struct event){EVENT_HIT, hit->layer, .at_px = hit->at_px, .strength = hit->strength};
    for (size_t i = 0; i < performer->trigger_count; i++) {
        events->triggers[i] = performer->triggers[i];
        events->items[events->count++] =
            (struct event){EVENT_TRIGGER, events->triggers[i].name, .chain = events->triggers[i].chain};
    }
    performer->trigger_count = 0;
}

void events_describe(const struct events *events, const struct show *show, struct visitors *visitors)
{
    for (struct visitor *v = visitors->items; v < visitors->items + visitors->count; v++) {
        const int64_t *stay_ticks = events->whereabouts.stay_ticks[v->slot];
        v->age_ticks = stay_ticks[0] - 1;
        for (size_t zone = 0; zone < show->zones.count; zone++)
            v->zones |= (uint64_t)(stay_ticks[1 + zone] > 0) << zone;
    }
}

static bool archive_events(void *owner, struct archive *archive)
{
    struct events *events = owner;
    struct whereabouts *o = &events->whereabouts;
    archive_array(archive, o->visitors, MAX_NODES);
    archive_values(archive, "stay_ticks", AS_TICKS, o->stay_ticks, sizeof o->stay_ticks);
    archive_array(archive, o->counts, 1 + MAX_ZONES);
    archive_value(archive, events->scene);
    if (archive->version >= 2) {
        archive_value(archive, events->is_open);
        archive_array(archive, o->last_px, MAX_NODES);
    }
    return true;
}

void events_snapshot(struct events *events, struct snapshot *snapshot)
{
    snapshot_section(snapshot, "events", EVENTS_VERSION, archive_events, events);
}
