#include "server/outputs/lights.h"

#include "proto/base/random.h"
#include "proto/os/clock.h"
#include "proto/os/paths.h"

#include <stdlib.h>
#include <string.h>

/* A change is repeated, in case a packet is lost. Receivers give up after 2.5 s. */
enum { SHORTEST_GAP_US = 23000, KEEP_ALIVE_US = 800000, REPEATS = 3, FAREWELLS = 3 };

void lights_init(struct lights *lights, const char *show_path)
{
    struct buffer identity = show_path ? path_absolute(show_path) : (struct buffer){0};
    char host[256] = "";
    uv_os_gethostname(host, &(size_t){sizeof host});
    buffer_printf(&identity, " %s", host);
    *lights = (struct lights){0};
    for (size_t i = 0; i < SACN_CID_BYTES; i++)
        lights->cid[i] = (uint8_t)hash_bytes(i, identity.data, identity.size);
    /* As a random UUID has them. */
    lights->cid[6] = (lights->cid[6] & 0x0f) | 0x40;
    lights->cid[8] = (lights->cid[8] & 0x3f) | 0x80;
    buffer_free(&identity);
}

static struct universe *universe_for(struct lights *lights, const struct dmx_route *route)
{
    struct universe **link = &lights->first;
    while (*link && !dmx_route_equal(&(*link)->route, route))
        link = &(*link)->next;
    if (!*link) {
        *link = memory_zeroed(1, sizeof **link);
        **link = (struct universe){*route, {{route->to}}};
    }
    return *link;
}

static void clear(struct lights *lights)
{
    for (struct universe *u = lights->first; u; u = u->next) {
        memset(u->levels, 0, sizeof u->levels);
        u->is_used = false;
    }
}

/* Returns false once it has said farewell. */
static bool send_if_due(struct universe *u, const uint8_t *cid, int64_t now_us)
{
    bool has_changed = memcmp(u->levels, u->sent_levels, DMX_CHANNELS) != 0;
    bool is_urgent = has_changed || u->unchanged < REPEATS || !u->is_used;
    if (!u->out.lookup.is_known)
        return u->is_used;
    if (now_us - u->sent_us < (is_urgent ? SHORTEST_GAP_US : KEEP_ALIVE_US))
        return true;
    u->unchanged = has_changed ? 0 : u->unchanged + (u->unchanged < REPEATS || !u->is_used);
    struct buffer packet = {0};
    dmx_write(
        &(struct dmx_packet){&u->route, u->levels, u->sent++, cid, u->unchanged > REPEATS && !u->is_used},
        &packet);
    datagrams_send(&u->out, packet.data, packet.size);
    buffer_free(&packet);
    memcpy(u->sent_levels, u->levels, DMX_CHANNELS);
    u->sent_us = now_us;
    return u->is_used || u->unchanged < REPEATS + FAREWELLS;
}

static void send_all(struct lights *lights, int64_t now_us)
{
    for (struct universe **link = &lights->first, *u; (u = *link);) {
        if (send_if_due(u, lights->cid, now_us)) {
            link = &u->next;
            continue;
        }
        *link = u->next;
        datagrams_close(&u->out);
        free(u);
    }
}

void lights_send(struct lights *lights, const struct engine *engine, uv_loop_t *loop, int64_t now_us)
{
    const struct list *all = &engine_show(engine)->lights;
    float brightness = engine_desk(engine).brightness;
    clear(lights);
    for (size_t i = 0; i < all->count; i++) {
        const struct show_light *light = (const struct show_light *)all->items[i];
        struct universe *universe = universe_for(lights, &light->route);
        universe->is_used = true;
        lookup_poll(&universe->out.lookup, loop, now_us);
        light_paint(light, brightness, universe->levels);
    }
    send_all(lights, now_us);
}

void lights_close(struct lights *lights)
{
    clear(lights);
    while (lights->first) {
        clock_sleep_until(clock_now_us() + SHORTEST_GAP_US);
        send_all(lights, clock_now_us());
    }
}
