/* HTTP, through libwebsockets on the daemon's loop. It is handed sockets that we have accepted, because its
 * own listener binds every interface when asked for loopback. */
#pragma once

#include "proto/base/bytes.h"
#include "server/io/port.h"

struct web_response {
    unsigned status;
    const char *content_type;
    struct buffer body;
};

/* Fills the response, which starts as an empty 404. */
typedef void web_handler(void *context, const char *path, struct web_response *response);

struct web *web_create(uv_loop_t *loop, struct port *port, web_handler *on_get, void *context,
                       struct error *error);

/* Close it, let the loop finish, then destroy it. */
void web_close(struct web *web);
void web_destroy(struct web *web);
