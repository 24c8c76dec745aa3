#include "server/io/web.h"

#include "proto/os/log.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_CONNECTIONS = 64, TIMEOUT_S = 5, BYTES_PER_WRITE = 16 << 10 };

struct web {
    struct lws_context *library; /* the library clears it once it is truly gone */
    struct lws_vhost *host;
    struct lws_protocols protocols[2];
    web_handler *on_get;
    void *context;
    int connections;
    struct throttle complaints;
};

struct exchange {
    struct web_response response;
    size_t sent;
};

/* The library closes a connection only for a negative result. */
static int end_response(struct lws *wsi)
{
    return lws_http_transaction_completed(wsi) ? -1 : 0;
}

static int begin_response(struct web *web, struct lws *wsi, struct exchange *exchange, const char *path)
{
    struct web_response *response = &exchange->response;
    buffer_free(&response->body);
    *exchange = (struct exchange){.response = {HTTP_STATUS_NOT_FOUND, "text/plain; charset=utf-8"}};
    bool is_head = lws_hdr_total_length(wsi, WSI_TOKEN_HEAD_URI) > 0;
    if (is_head || lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI) > 0)
        web->on_get(web->context, path, response);
    else
        response->status = HTTP_STATUS_METHOD_NOT_ALLOWED;

    uint8_t space[LWS_PRE + 512];
    uint8_t *start = space + LWS_PRE;
    uint8_t *at = start;
    uint8_t *end = space + sizeof space;
    if (lws_add_http_common_headers(wsi, response->status, response->content_type, response->body.size, &at,
                                    end) ||
        lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_CACHE_CONTROL, (const uint8_t *)"no-store", 8, &at,
                                     end) ||
        lws_finalize_write_http_header(wsi, start, &at, end) ||
        response->status == HTTP_STATUS_METHOD_NOT_ALLOWED)
        return -1;
    if (is_head || response->body.size == 0)
        return end_response(wsi);
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, TIMEOUT_S);
    lws_callback_on_writable(wsi);
    return 0;
}

static int continue_response(struct lws *wsi, struct exchange *exchange)
{
    size_t left = exchange->response.body.size - exchange->sent;
    size_t size = left < BYTES_PER_WRITE ? left : BYTES_PER_WRITE;
    if (size == 0)
        return 0;
    uint8_t space[LWS_PRE + BYTES_PER_WRITE];
    memcpy(space + LWS_PRE, exchange->response.body.data + exchange->sent, size);
    exchange->sent += size;
    if (lws_write(wsi, space + LWS_PRE, size, size == left ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP) < 0)
        return -1;
    if (size == left)
        return end_response(wsi);
    lws_callback_on_writable(wsi);
    return 0;
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size)
{
    struct web *web = lws_context_user(lws_get_context(wsi));
    struct exchange *exchange = user;
    switch (reason) {
    case LWS_CALLBACK_WSI_CREATE:
        web->connections++;
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        web->connections--;
        return 0;
    case LWS_CALLBACK_HTTP:
        return begin_response(web, wsi, exchange, in);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return exchange ? continue_response(wsi, exchange) : 0;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
        if (exchange) {
            buffer_free(&exchange->response.body);
            exchange->sent = 0;
        }
        return 0;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION: /* a WebSocket */
        return -1;
    default:
        return 0;
    }
}

static void on_accept(void *context, int fd, struct address from)
{
    struct web *web = context;
    if (web->connections < MAX_CONNECTIONS) {
        lws_adopt_socket_vhost(web->host, fd);
        return;
    }
    log_throttled(&web->complaints, LOG_LEVEL_WARNING,
                  "refused %s: there are more HTTP connections than the limit of %d",
                  address_to_text(from).text, MAX_CONNECTIONS);
    close(fd);
}

struct web *web_create(uv_loop_t *loop, struct port *port, web_handler *on_get, void *context,
                       struct error *error)
{
    struct web *web = memory_zeroed(1, sizeof *web);
    web->on_get = on_get;
    web->context = context;
    web->protocols[0] = (struct lws_protocols){
        .name = "http", .callback = on_event, .per_session_data_size = sizeof(struct exchange)};
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .foreign_loops = (void *[]){loop},
        .pcontext = &web->library,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = web->protocols,
        .user = web,
        .uid = -1,
        .gid = -1,
        .timeout_secs = TIMEOUT_S,
        .keepalive_timeout = TIMEOUT_S,
        .timeout_secs_ah_idle = TIMEOUT_S,
        /* Otherwise it allocates for every descriptor that the process might ever have. */
        .fd_limit_per_thread = 2 * MAX_CONNECTIONS,
    };
    web->library = lws_create_context(&info);
    web->host = web->library ? lws_create_vhost(web->library, &info) : NULL;
    if (!web->host) {
        error_set(error, "cannot start the web server; is the package libwebsockets-evlib-uv installed?");
        web_destroy(web);
        return NULL;
    }
    port_accept(port, loop, on_accept, web);
    return web;
}

void web_close(struct web *web)
{
    lws_context_destroy(web->library);
}

void web_destroy(struct web *web)
{
    /* On a foreign loop, the first call only starts the work. */
    if (web->library)
        lws_context_destroy(web->library);
    free(web);
}
