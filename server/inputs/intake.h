/* Trackers' datagrams and connections, turned into engine inputs. */
#pragma once

#include "proto/wire/framer.h"
#include "server/engine/engine.h"
#include "server/net/port.h"

struct intake *intake_create(uv_loop_t *loop, input_handler *on_input, void *context);

/* Takes the port's UDP sockets and its connections. `format` is what doubtful bytes are taken to be, and
 * `inlet` is that of the sources which the port is for. */
void intake_listen(struct intake *intake, struct port *port, enum packet_format format, int inlet);
/* Stops listening on every inlet but the daemon's own. Their ports must be closed too. */
void intake_close_inlets(struct intake *intake);

/* Small, so that a flooding connection soon yields to the tick. */
enum { STREAM_READ_BYTES = 4096 };

/* Where the bytes being framed came from. */
struct origin {
    struct intake *intake;
    struct address from;
    int inlet;
    bool is_line; /* and not a datagram */
    uint64_t packets;
};

/* A framer that turns what it finds into inputs. It borrows the origin. */
struct framer origin_framer(struct origin *origin, enum packet_format expected);

/* Call it when a line has ended, for whatever cause. */
void origin_hang_up(const struct origin *origin);

void intake_destroy(struct intake *intake);
