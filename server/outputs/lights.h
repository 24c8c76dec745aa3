/* The show's lights, as universes on the network. Each is sent when it changes, no faster than DMX goes, and
 * now and then while it does not. One that the show no longer has is sent black, and then given up. */
#pragma once

#include "server/engine/engine.h"
#include "server/net/datagram.h"
#include "server/outputs/dmx.h"

struct universe {
    struct dmx_route route;
    struct datagrams out;
    uint8_t levels[DMX_CHANNELS], sent_levels[DMX_CHANNELS];
    bool is_used;
    uint64_t sent;
    int unchanged; /* packets in a row */
    int64_t sent_us;
    struct universe *next;
};

struct lights {
    struct universe *first;
    uint8_t cid[SACN_CID_BYTES];
};

/* The same show on the same machine is the same sender. `show_path` may be NULL. */
void lights_init(struct lights *lights, const char *show_path);
/* Call after every tick. */
void lights_send(struct lights *lights, const struct engine *engine, uv_loop_t *loop, int64_t now_us);
/* Leaves them all black, which takes a moment. */
void lights_close(struct lights *lights);
