/* HTTP and WebSocket, through libwebsockets on the daemon's loop. It is handed sockets that we have accepted,
 * because its own listener binds every interface when asked for loopback. */
#pragma once

#include "server/net/port.h"
#include "server/web/request.h"

struct web_handlers {
    void *context;
    /* Fills the response, which starts as an empty 404. */
    void (*on_request)(void *context, const struct request *request, struct response *response);

    /* Returns the state of a new WebSocket, or NULL to refuse it. */
    void *(*on_open)(void *context, const struct request *request);
    void (*on_message)(void *socket, bool is_binary, const struct buffer *message);
    /* Appends the next binary message, if there is one. Asked only when the last has gone, so nothing queues.
     */
    void (*on_writable)(void *socket, struct buffer *out);
    void (*on_close)(void *socket);
};

struct web *web_create(uv_loop_t *loop, struct port *port, struct web_handlers handlers, struct error *error);
/* Has every WebSocket asked whether it has something to say. */
void web_wake_sockets(struct web *web);

/* Close it, let the loop finish, then destroy it. */
void web_close(struct web *web);
void web_destroy(struct web *web);
