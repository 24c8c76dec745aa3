/* The engine's events, and the messages of its actions, as OSC to one <send>. */
#pragma once

#include "proto/wire/packet_writer.h"
#include "server/engine/engine.h"
#include "server/net/datagram.h"

struct announcer {
    struct show_send settings;
    struct datagrams out;
    struct packet_writer writer;
    bool has_spoken;
};

/* It must not move from here on. */
void announcer_init(struct announcer *announcer, const struct show_send *settings);
void announcer_free(struct announcer *announcer);

/* Call after every tick. */
void announcer_send(struct announcer *announcer, const struct engine *engine, uv_loop_t *loop);
/* The same without the socket: the packets go to the announcer's writer. */
void announcer_write(struct announcer *announcer, const struct engine *engine);
/* Says that everybody has left, so that no note hangs when the daemon stops. */
void announcer_farewell(struct announcer *announcer, const struct engine *engine);
