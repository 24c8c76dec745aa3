#include "server/daemon/links.h"

#include "proto/base/random.h"
#include "server/inputs/multicast.h"

#include <stdlib.h>

enum { RETRY_TICKS = 5 * TICKS_PER_SECOND };

static void open_inlet(struct links *links, struct inlet *inlet)
{
    inlet->group_fd = inlet->is_group ? multicast_open(inlet->address, &links->problem) : -1;
    if (inlet->group_fd >= 0)
        inlet->port = (struct port){.host_count = 1, .tcp = {-1}, .udp = {inlet->group_fd}};
    inlet->is_open = inlet->is_group ? inlet->group_fd >= 0
                                     : port_bind(&inlet->port, "source's", links->host, inlet->address.port,
                                                 true, &links->problem);
    if (inlet->is_open)
        intake_listen(links->intake, &inlet->port, PACKET_OSC, inlet->number);
}

/* A port that was busy may be free by now, and an interface may have come up. */
static void attend_to_inlets(struct links *links)
{
    links->problem.text[0] = '\0';
    for (struct inlet *inlet = links->inlets; inlet < links->inlets + links->inlet_count; inlet++)
        if (!inlet->is_open)
            open_inlet(links, inlet);
        else if (inlet->is_group)
            multicast_join(inlet->group_fd, inlet->address);
}

static uint64_t origin_of(const struct show *show)
{
    uint64_t hash = 0;
    struct buffer text = {0};
    for (size_t i = 0; i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        for (const struct param *param = SOURCE_SCHEMA.params; param->name && source->inlet; param++)
            if (param->is_fixed || param == SOURCE_SCHEMA.params) {
                param_format(param, source, &text);
                buffer_u8(&text, 0);
            }
        if (source->inlet)
            buffer_printf(&text, "/%d/", source->number);
    }
    for (size_t i = 0; i < show->sends.count; i++)
        hash = hash_u64(hash, schema_fingerprint(show->sends.items[i], true));
    hash = hash_bytes(hash, text.data, text.size);
    buffer_free(&text);
    return hash;
}

bool links_match(const struct links *links, const struct show *show)
{
    return links->origin == origin_of(show);
}

struct links *links_open(const struct show *show, struct optional_host host, uv_loop_t *loop,
                         struct intake *intake, struct websockets *websockets)
{
    struct links *links = memory_zeroed(1, sizeof *links);
    *links = (struct links){loop,
                            intake,
                            memory_zeroed(show->sources.count, sizeof(struct inlet)),
                            memory_zeroed(show->sources.count, sizeof(struct dialer)),
                            memory_zeroed(show->sends.count, sizeof(struct announcer)),
                            .host = host,
                            .origin = origin_of(show)};

    for (size_t i = 0; i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        if (source->connect.port) {
            links->dialers[links->dialer_count++] = dialer_make(source, intake, websockets);
        } else if (source->inlet == source->number && source->port) {
            links->inlets[links->inlet_count++] = (struct inlet){
                source->inlet, {source->group.host, (uint16_t)source->port}, source->group.is_set};
        }
    }
    attend_to_inlets(links);
    for (size_t i = 0; i < show->sends.count; i++)
        announcer_init(&links->announcers[links->announcer_count++],
                       (const struct show_send *)show->sends.items[i]);
    return links;
}

void links_tick(struct links *links, const struct engine *engine)
{
    for (size_t i = 0; i < links->announcer_count; i++)
        announcer_send(&links->announcers[i], engine, links->loop);
    for (size_t i = 0; i < links->dialer_count; i++)
        dialer_poll(&links->dialers[i], links->loop);
    if (engine_now(engine) % RETRY_TICKS == 0)
        attend_to_inlets(links);
}

static bool sends_to(const struct show *show, const struct show_send *wanted)
{
    for (size_t i = 0; show && i < show->sends.count; i++) {
        const struct show_send *send = (const struct show_send *)show->sends.items[i];
        if (send->format == wanted->format && endpoint_equal(&send->to, &wanted->to))
            return true;
    }
    return false;
}

void links_close(struct links *links, const struct engine *engine, const struct show *next)
{
    intake_close_inlets(links->intake);
    for (size_t i = 0; i < links->inlet_count; i++)
        port_close(&links->inlets[i].port);
    for (size_t i = 0; i < links->dialer_count; i++)
        dialer_close(&links->dialers[i]);
    for (size_t i = 0; i < links->announcer_count; i++) {
        struct announcer *announcer = &links->announcers[i];
        bool is_dropped = !sends_to(next, &announcer->settings);
        /* Between two shows, the events of this tick have yet to go out. */
        if (is_dropped && next)
            announcer_send(announcer, engine, links->loop);
        if (is_dropped)
            announcer_farewell(announcer, engine);
        announcer_free(announcer);
    }
    free(links->inlets);
    free(links->dialers);
    free(links->announcers);
    free(links);
}
