#include "server/daemon/links.h"

#include "proto/base/random.h"
#include "server/inputs/multicast.h"

#include <stdlib.h>
#include <string.h>

enum { REJOIN_TICKS = 5 * TICKS_PER_SECOND };

static void open_inlet(struct links *links, const struct show_source *source, struct optional_host host,
                       struct error *error)
{
    struct inlet *inlet = &links->inlets[links->inlet_count++];
    inlet->group = (struct address){source->group.host, (uint16_t)source->port};
    inlet->group_fd = source->group.is_set ? multicast_open(inlet->group, error) : -1;
    if (inlet->group_fd >= 0)
        inlet->port = (struct port){.host_count = 1, .tcp = {-1}, .udp = {inlet->group_fd}};
    else if (source->group.is_set || !port_bind(&inlet->port, "source's", host, source->port, true, error))
        return;
    intake_listen(links->intake, &inlet->port, PACKET_OSC, source->inlet);
}

static uint64_t origin_of(const struct show *show)
{
    uint64_t hash = 0;
    struct buffer text = {0};
    for (size_t i = 0; i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        for (const struct param *param = SOURCE_SCHEMA.params; param->name && source->inlet; param++)
            if (param->is_fixed || param == SOURCE_SCHEMA.params)
                param_format(param, source, &text);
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
                            .origin = origin_of(show)};

    for (size_t i = 0; i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        if (source->connect.port) {
            links->dialers[links->dialer_count++] = dialer_make(source, intake, websockets);
        } else if (source->inlet == source->number && source->port) {
            open_inlet(links, source, host, &links->problem);
        }
    }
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
    for (size_t i = 0; i < links->inlet_count && engine_now(engine) % REJOIN_TICKS == 0; i++)
        if (links->inlets[i].group_fd >= 0)
            multicast_join(links->inlets[i].group_fd, links->inlets[i].group);
}

static bool sends_to(const struct show *show, const struct show_send *wanted)
{
    for (size_t i = 0; show && i < show->sends.count; i++) {
        const struct show_send *send = (const struct show_send *)show->sends.items[i];
        if (send->format == wanted->format && send->to.port == wanted->to.port &&
            strcmp(send->to.host, wanted->to.host) == 0)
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
