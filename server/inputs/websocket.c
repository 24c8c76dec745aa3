#include "server/inputs/websocket.h"

#include "proto/base/error.h"
#include "server/inputs/intake.h"

#include <libwebsockets.h>

/* Two lines to each source, and as many again that are closing. */
enum { MAX_DESCRIPTORS = 4 * MAX_SENDERS + 8, KEEPALIVE_PROBES = 10, HTTP_UPGRADED = 101 };

static void end(struct websocket *websocket, const char *cause)
{
    if (websocket->connection)
        lws_set_opaque_user_data(websocket->connection, NULL);
    websocket->connection = NULL;
    websocket->on_end(websocket->context, cause);
}

static void end_unopened(struct websocket *websocket, struct lws *connection, const char *reason)
{
    struct error cause;
    unsigned status = lws_http_client_http_response(connection);
    /* libwebsockets keeps the system's error to itself. */
    if (!websocket->is_answered)
        error_set(&cause, "connection refused, or no route to it");
    else if (status != 0 && status != HTTP_UPGRADED)
        error_set(&cause, "it refused the WebSocket with HTTP status %u", status);
    else
        error_set(&cause, "it did not open a WebSocket (%s)", reason ? reason : "closed");
    end(websocket, cause.text);
}

static int on_event(struct lws *connection, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    struct websocket *websocket = connection ? lws_get_opaque_user_data(connection) : NULL;
    if (!websocket)
        return 0;
    if (reason == LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER)
        websocket->is_answered = true;
    else if (reason == LWS_CALLBACK_CLIENT_ESTABLISHED)
        websocket->on_open(websocket->context);
    else if (reason == LWS_CALLBACK_CLIENT_RECEIVE)
        websocket->on_piece(websocket->context, in, size, lws_is_final_fragment(connection));
    else if (reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR)
        end_unopened(websocket, connection, in);
    else if (reason == LWS_CALLBACK_CLIENT_CLOSED || reason == LWS_CALLBACK_WSI_DESTROY)
        end(websocket, "it closed the connection");
    return 0;
}

static void start_library(struct websockets *all, uv_loop_t *loop)
{
    static const struct lws_protocols protocols[] = {
        {.name = "tracker", .callback = on_event, .rx_buffer_size = STREAM_READ_BYTES}, {0}};
    /* A tracker need not answer pings, and the dialler has its own cure for silence. */
    static const lws_retry_bo_t no_pings = {0};
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .foreign_loops = (void *[]){loop},
        .pcontext = &all->library,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .uid = (__typeof__(info.uid))-1,
        .gid = (__typeof__(info.gid))-1,
        /* Otherwise it obeys http_proxy. */
        .http_proxy_address = "",
        .retry_and_idle_policy = &no_pings,
        .ka_time = PORT_KEEPALIVE_S,
        .ka_probes = KEEPALIVE_PROBES,
        .ka_interval = 1,
        .fd_limit_per_thread = MAX_DESCRIPTORS,
    };
    all->library = lws_create_context(&info);
}

void websocket_connect(struct websocket *websocket, struct websockets *all, uv_loop_t *loop,
                       struct address to)
{
    if (!all->library)
        start_library(all, loop);
    if (!all->library) {
        end(websocket, "libwebsockets cannot start; is the package libwebsockets-evlib-uv installed?");
        return;
    }
    struct address_text host = host_to_text(to.host);
    struct address_text host_and_port = address_to_text(to);
    lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = all->library,
        .address = host.text,
        .port = to.port,
        .path = "/",
        .host = host_and_port.text,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .opaque_user_data = websocket,
        .pwsi = &websocket->connection,
    });
}

void websocket_close(struct websocket *websocket)
{
    struct lws *connection = websocket->connection;
    if (!connection)
        return;
    websocket->connection = NULL;
    lws_set_opaque_user_data(connection, NULL);
    lws_set_timeout(connection, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

void websockets_close(struct websockets *all)
{
    if (all->library)
        lws_context_destroy(all->library);
}

void websockets_free(struct websockets *all)
{
    /* On a foreign loop, the first call only starts the work. */
    websockets_close(all);
}
