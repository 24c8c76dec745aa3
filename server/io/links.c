#include "server/io/links.h"

#include "server/io/multicast.h"

#include <stdlib.h>

enum { REJOIN_TICKS = 5 * TICKS_PER_SECOND };

static bool open_door(struct links *links, const struct show_source *source, struct optional_host host,
                      struct error *error)
{
    struct door *door = &links->doors[links->door_count++];
    door->group = (struct address){source->group.host, (uint16_t)source->port};
    door->group_fd = source->group.is_set ? multicast_open(door->group, error) : -1;
    if (door->group_fd >= 0)
        door->port = (struct port){.host_count = 1, .tcp = {-1}, .udp = {door->group_fd}};
    else if (source->group.is_set || !port_bind(&door->port, "source's", host, source->port, true, error))
        return false;
    intake_listen(links->intake, &door->port, PACKET_OSC, source->door);
    return true;
}

struct links *links_open(const struct show *show, struct optional_host host, uv_loop_t *loop,
                         struct intake *intake, struct error *error)
{
    struct links *links = memory_zeroed(1, sizeof *links);
    *links = (struct links){loop, intake, memory_zeroed(show->sources.count, sizeof(struct door)),
                            memory_zeroed(show->sources.count, sizeof(struct dialer)),
                            memory_zeroed(show->sends.count, sizeof(struct announcer))};

    for (size_t i = 0; i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        if (source->connect.port) {
            links->dialers[links->dialer_count++] = (struct dialer){source, intake, {source->connect}};
        } else if (source->door == source->number && !open_door(links, source, host, error)) {
            links_close(links, NULL);
            return NULL;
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
    for (size_t i = 0; i < links->door_count && engine->tick % REJOIN_TICKS == 0; i++)
        if (links->doors[i].group_fd >= 0)
            multicast_join(links->doors[i].group_fd, links->doors[i].group);
}

void links_close(struct links *links, const struct engine *engine)
{
    intake_close_doors(links->intake);
    for (size_t i = 0; i < links->door_count; i++)
        port_close(&links->doors[i].port);
    for (size_t i = 0; i < links->dialer_count; i++)
        dialer_close(&links->dialers[i]);
    for (size_t i = 0; i < links->announcer_count; i++) {
        if (engine)
            announcer_farewell(&links->announcers[i], engine);
        announcer_free(&links->announcers[i]);
    }
    free(links->doors);
    free(links->dialers);
    free(links->announcers);
    free(links);
}
