/* WebSockets to trackers' servers, through libwebsockets on the daemon's loop. They only listen, and answer
 * pings. */
#pragma once

#include "proto/base/address.h"

#include <uv.h>

/* What all the connections share. A zeroed one is ready, and must not move. */
struct websockets {
    struct lws_context *library; /* from the first connection on */
};

/* Set the handlers and their context, and zero the rest. It must not move while it is connected. */
struct websocket {
    void (*on_open)(void *context);
    void (*on_piece)(void *context, const uint8_t *data, size_t size, bool ends_message);
    void (*on_end)(void *context, const char *cause); /* the last call */
    void *context;

    bool is_answered; /* the server has taken the call, whether or not it will upgrade */
    struct lws *connection;
};

/* If it fails at once, on_end() is called before this returns, and must not free the websocket yet. */
void websocket_connect(struct websocket *websocket, struct websockets *all, uv_loop_t *loop,
                       struct address to);
/* No handler is called from here on. Of its own handlers, only on_end() may call this. */
void websocket_close(struct websocket *websocket);

/* Close them, let the loop finish, and free them. */
void websockets_close(struct websockets *all);
void websockets_free(struct websockets *all);
