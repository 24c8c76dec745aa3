#include "server/events.h"

#include <stdlib.h>
#include <string.h>

enum { RESTATE_TICKS = TICKS_PER_SECOND / 2, MOST_EVENTS_PER_STAY = 3 };

void events_init(struct events *events, const struct show *show)
{
    size_t places = 1 + show->zones.count;
    events->items = memory_zeroed((MOST_EVENTS_PER_STAY * MAX_NODES + 1) * places, sizeof *events->items);
}

void events_free(struct events *events)
{
    free(events->items);
}

static void report(struct events *events, const struct show *show, size_t place, struct event event)
{
    event.zone = place > 0 ? show_zone_at(show, place - 1) : NULL;
    events->items[events->count++] = event;
}

static void leave(struct events *events, const struct show *show, size_t place, int slot)
{
    struct occupancy *o = &events->occupancy;
    if (o->stay_ticks[slot][place] == 0)
        return;
    report(events, show, place,
           (struct event){EVENT_LEAVE, .slot = slot, .visitor = o->visitors[slot],
                          .stay_s = (float)o->stay_ticks[slot][place] * TICK_S});
    o->stay_ticks[slot][place] = 0;
    o->counts[place]--;
}

static bool is_in(const struct show_zone *zone, vec2 at, bool was_in)
{
    return polygon_contains(zone->outline, at) ||
           (was_in && polygon_distance(zone->outline, at) <= zone->margin_px);
}

static void follow(struct events *events, const struct show *show, size_t place,
                   const struct visitor *visitor)
{
    struct occupancy *o = &events->occupancy;
    int64_t *stay_ticks = &o->stay_ticks[visitor->slot][place];
    const struct show_zone *zone = place > 0 ? show_zone_at(show, place - 1) : NULL;
    if (zone && !is_in(zone, visitor->position_px, *stay_ticks > 0)) {
        leave(events, show, place, visitor->slot);
        return;
    }
    struct event event = {
        EVENT_ENTER, NULL, visitor->slot, visitor->number, visitor->position_px, (float)*stay_ticks * TICK_S};
    if (*stay_ticks == 0) {
        report(events, show, place, event);
        o->counts[place]++;
    } else if (zone && *stay_ticks == seconds_to_ticks(zone->dwell_s)) {
        event.kind = EVENT_DWELL;
        report(events, show, place, event);
    }
    ++*stay_ticks;
}

void events_step(struct events *events, const struct show *show, const struct visitors *visitors,
                 int64_t tick)
{
    struct occupancy *o = &events->occupancy;
    size_t places = 1 + show->zones.count;
    int counts_before[1 + MAX_ZONES];
    memcpy(counts_before, o->counts, sizeof counts_before);
    events->count = 0;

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
    for (size_t place = 0; place < places; place++)
        if (o->counts[place] != counts_before[place] || tick % RESTATE_TICKS == 0)
            report(events, show, place, (struct event){EVENT_COUNT, .count = o->counts[place]});
}
