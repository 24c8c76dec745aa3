/* Keeps a line open to a tracker that is a TCP or WebSocket server.
 *
 * A quiet line is left alone: servers are silent in an empty room, and some never let go of a line that they
 * have once accepted. TCP's keepalive finds one whose host has lost power. Only if the source asks for it is
 * a second line dialled after a silence, and whichever speaks is kept. */
#pragma once

#include "server/inputs/intake.h"
#include "server/inputs/websocket.h"
#include "server/net/lookup.h"

/* It must not move once it has been polled. */
struct dialer {
    char name[MAX_LABEL_BYTES];
    int inlet;
    bool is_websocket;
    float redial_s; /* 0 or less: never */
    struct intake *intake;
    struct websockets *websockets;
    struct lookup lookup;
    struct line *lines[2]; /* the elder first; NULL where there is none */
    int64_t heard_us, dialled_us;
    struct error problem; /* why there is no line */
};

struct dialer dialer_make(const struct show_source *source, struct intake *intake,
                          struct websockets *websockets);
/* Call it every tick. */
void dialer_poll(struct dialer *dialer, uv_loop_t *loop);
bool dialer_is_connected(const struct dialer *dialer);
/* After this it may be freed at once. */
void dialer_close(struct dialer *dialer);
