#include "server/outputs/announcer.h"

#include "proto/os/clock.h"
#include "proto/wire/tuio_writer.h"

#include <stdio.h>

static void send_datagram(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    datagrams_send(&((struct announcer *)context)->out, data, size);
}

void announcer_init(struct announcer *announcer, const struct show_send *settings)
{
    *announcer = (struct announcer){*settings, {{settings->to}}, {PACKET_OSC, send_datagram, announcer}};
}

void announcer_free(struct announcer *announcer)
{
    datagrams_close(&announcer->out);
    packet_writer_free(&announcer->writer);
}

static void say(struct announcer *announcer, const char *address, const char *types,
                const union osc_value *values)
{
    packet_write(&announcer->writer, address, types, values);
    if (!announcer->settings.bundles || packet_is_full(&announcer->writer))
        packet_flush(&announcer->writer);
}

static vec2 share_of(const struct show *show, vec2 px)
{
    return (vec2){px.x / (float)show->stage.width_px, px.y / (float)show->stage.height_px};
}

static vec2 place_of(const struct show *show, vec2 px)
{
    return share_of(show, rect_clamp(show_stage_rect(show), px));
}

static int32_t wire_number(int64_t number)
{
    return (int32_t)(number & INT32_MAX);
}

static void say_of_visitors(struct announcer *announcer, const struct event *event, vec2 at)
{
    char address[160];
    if (event->subject)
        snprintf(address, sizeof address, "/scoot/zone/%s/%s", event->subject, event_name(event->kind));
    else
        snprintf(address, sizeof address, event->kind == EVENT_COUNT ? "/scoot/%s" : "/scoot/visitor/%s",
                 event_name(event->kind));

    union osc_value values[] = {{.i = event->slot},
                                {.i = wire_number(event->visitor)},
                                {.f = event->subject ? event->stay_s : at.x},
                                {.f = at.y}};
    if (event->kind == EVENT_COUNT)
        say(announcer, address, "i", &(union osc_value){.i = event->count});
    else if (event->subject)
        say(announcer, address, event->kind == EVENT_ENTER ? "ii" : "iif", values);
    else
        say(announcer, address, event->kind == EVENT_ENTER ? "iiff" : "ii", values);
}

struct telling {
    struct announcer *announcer;
    const struct show *show;
};

static void say_event(void *context, const struct event *event)
{
    const struct telling *telling = context;
    vec2 at = place_of(telling->show, event->at_px);
    if (event->kind == EVENT_SCENE)
        say(telling->announcer, "/scoot/scene", "s", &(union osc_value){.s = event->subject});
    else if (event->kind == EVENT_HIT)
        say(telling->announcer, "/scoot/hit", "sfff",
            (union osc_value[]){{.s = event->subject}, {.f = at.x}, {.f = at.y}, {.f = event->strength}});
    else if (event->kind <= EVENT_COUNT)
        say_of_visitors(telling->announcer, event, at);
}

static void say_move(struct announcer *announcer, const struct show *show, const struct visitor *visitor)
{
    vec2 at = place_of(show, visitor->position_px);
    vec2 velocity = share_of(show, visitor->velocity_px_s);
    say(announcer, "/scoot/visitor/move", "iiffff",
        (union osc_value[]){{.i = visitor->slot},
                            {.i = wire_number(visitor->number)},
                            {.f = at.x},
                            {.f = at.y},
                            {.f = velocity.x},
                            {.f = velocity.y}});
}

static void say_events(struct announcer *announcer, const struct engine *engine, bool with_positions)
{
    struct telling telling = {announcer, engine_show(engine)};
    struct event_list events = engine_events(engine);
    const struct visitors *visitors = engine_visitors(engine);
    /* A new listener has missed the scene coming on. */
    if (!announcer->has_spoken)
        say_event(&telling, &(struct event){EVENT_SCENE, engine_desk(engine).scene});
    for (size_t i = 0; i < events.count; i++)
        if (announcer->has_spoken || events.items[i].kind != EVENT_SCENE)
            say_event(&telling, &events.items[i]);
    announcer->has_spoken = true;
    for (size_t i = 0; i < visitors->count && with_positions; i++)
        say_move(announcer, telling.show, &visitors->items[i]);
    packet_flush(&announcer->writer);
}

static bool is_news_of_visitors(struct event_list events)
{
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i].kind <= EVENT_COUNT)
            return true;
    return false;
}

static void say_cursors(struct announcer *announcer, const struct engine *engine, size_t count)
{
    struct position cursors[MAX_NODES] = {0};
    for (size_t i = 0; i < count; i++) {
        const struct visitor *visitor = &engine_visitors(engine)->items[i];
        cursors[i] = (struct position){wire_number(visitor->number),
                                       place_of(engine_show(engine), visitor->position_px),
                                       share_of(engine_show(engine), visitor->velocity_px_s)};
    }
    tuio_write_frame(&announcer->writer, "scoot", wire_number(engine_now(engine)), cursors, count);
}

void announcer_write(struct announcer *announcer, const struct engine *engine)
{
    double per_tick = (double)announcer->settings.rate_hz / TICKS_PER_SECOND;
    bool is_due = (int64_t)((double)engine_now(engine) * per_tick) !=
                  (int64_t)((double)(engine_now(engine) - 1) * per_tick);
    if (announcer->settings.format == SEND_EVENTS)
        say_events(announcer, engine, is_due);
    else if (is_news_of_visitors(engine_events(engine)) || (is_due && engine_visitors(engine)->count > 0))
        say_cursors(announcer, engine, engine_visitors(engine)->count);
    struct deed_list deeds = engine_deeds(engine);
    for (const struct deed *deed = deeds.items; deed < deeds.items + deeds.count; deed++)
        if (deed->packet)
            announcer->writer.emit(announcer->writer.context, PACKET_OSC, deed->packet, deed->packet_size);
}

void announcer_send(struct announcer *announcer, const struct engine *engine, uv_loop_t *loop)
{
    lookup_poll(&announcer->out.lookup, loop, clock_now_us());
    if (announcer->out.lookup.is_known)
        announcer_write(announcer, engine);
}

void announcer_farewell(struct announcer *announcer, const struct engine *engine)
{
    if (!announcer->out.lookup.is_known)
        return;
    if (announcer->settings.format == SEND_TUIO) {
        say_cursors(announcer, engine, 0);
        return;
    }
    engine_farewell(engine, say_event, &(struct telling){announcer, engine_show(engine)});
    packet_flush(&announcer->writer);
}
