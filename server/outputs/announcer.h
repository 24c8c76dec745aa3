/* The engine's events as OSC, to one <send>. Datagrams are handed to the kernel and forgotten, so an absent
 * or slow listener costs nothing. */
#pragma once

#include "proto/wire/packet_writer.h"
#include "server/engine/engine.h"
#include "server/net/lookup.h"

struct announcer {
    struct show_send settings;
    struct lookup lookup;
    struct packet_writer writer;
    int fd, family;
    int send_error; /* the errno of the last packet; 0 if it went */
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
