/* The renderers' connections: frames out, and confirmations and the mouse back in. */
#pragma once

#include "proto/os/log.h"
#include "proto/stream/encoder.h"
#include "proto/stream/reply.h"
#include "server/engine/engine.h"
#include "server/net/port.h"
#include "server/outputs/flow.h"

#include <sys/queue.h>

struct renderer {
    struct address address;
    struct flow flow;
    uint64_t bytes_sent;
    struct renderer_report report; /* its own word */
    float lag_ms;
    struct peer peer;

    uv_tcp_t tcp;
    struct renderers *all;
    bool confirms;     /* it says which frames it has seen. For a plain reader, finished writes stand in */
    int awaited_ticks; /* for its word on what it can do */
    bool said_goodbye;
    uint64_t frames_written, frames_seen;
    size_t unwritten_bytes;
    int stalled_ticks;
    uint8_t inbox[MAX_REPLY_BYTES];
    size_t inbox_size;
    TAILQ_ENTRY(renderer) link;
};

struct renderers {
    TAILQ_HEAD(, renderer) list;
    size_t count;
    uint64_t refused;
    int64_t tick;              /* of the latest frame */
    int64_t last_watched_tick; /* when there last was a renderer */
    bool one_is_missing;       /* the latest to come or go vanished without a goodbye */

    uv_loop_t *loop;
    struct encoder *encoder;
    input_handler *on_input;
    void *context;
    struct throttle news, complaints;
};

/* It must not move from here on. */
void renderers_open(struct renderers *all, uv_loop_t *loop, struct port *port, input_handler *on_input,
                    void *context);
/* It must outlive the loop's next turn. */
void renderers_close(struct renderers *all);

/* Call after every tick. It never waits. */
void renderers_publish(struct renderers *all, const struct frame *frame);
