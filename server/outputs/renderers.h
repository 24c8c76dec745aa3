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
    uint64_t number;                    /* of its connection, from 1 */
    struct remark remarks[MAX_REMARKS]; /* those that are not empty */
    int slow_reports;                   /* in a row */
    struct buffer shot, coming_shot;    /* small pictures of what it shows, as JPEG files */
    int64_t shot_tick, peek_tick;
    bool is_peeked_at;
    bool is_audible;   /* it has been told to play the sound */
    bool lacks_device; /* when it last was */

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
    uint64_t accepted, refused;
    int64_t tick;              /* of the latest frame */
    int64_t last_watched_tick; /* when there last was a renderer */
    int64_t last_heard_tick;   /* when there last was one to play the sound, or none at all */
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

/* Its latest small picture, or NULL if that is not recent. Asking is what has it send another. */
const struct buffer *renderers_peek(struct renderers *all, uint64_t number);
/* Whether it has for some seconds drawn far fewer frames than it should. */
bool renderer_is_slow(const struct renderer *renderer);

/* Call after every tick. It never waits. `audible_screen` is the one that is to play the sound, or NULL for
 * any. */
void renderers_publish(struct renderers *all, const struct frame *frame, const char *audible_screen);
