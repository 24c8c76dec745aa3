#include "server/web/server.h"

#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/log.h"
#include "proto/os/net.h"

#include <libwebsockets.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum {
    MAX_CONNECTIONS = 64,
    KEPT_FOR_LOOPBACK = 16, /* so that strangers cannot lock the operator out */
    TIMEOUT_S = 5,
    BYTES_PER_WRITE = 16 << 10,
};

#define COOKIE_NAME "scoot_token="

struct web {
    struct lws_context *library; /* the library clears it once it is truly gone */
    struct lws_vhost *host;
    struct lws_protocols protocols[2];
    struct web_handlers handlers;
    int connections;
    struct throttle complaints;
};

struct exchange {
    struct request request;
    struct response response;
    size_t sent;
    int64_t deadline_us; /* for the body; the library's own starts again with every byte */
    void *socket;
};

static void clear(struct exchange *exchange)
{
    buffer_free(&exchange->request.body);
    buffer_free(&exchange->response.body);
    *exchange = (struct exchange){.socket = exchange->socket};
}

/* One that is too long becomes a value that nothing accepts, rather than none. */
static void copy_header(struct lws *wsi, enum lws_token_indexes header, char *out, size_t capacity)
{
    if (lws_hdr_copy(wsi, out, (int)capacity, header) < 0)
        snprintf(out, capacity, "/");
}

static void read_token_and_query(struct lws *wsi, struct request *request)
{
    char text[2048];
    copy_header(wsi, WSI_TOKEN_HTTP_COOKIE, text, sizeof text);
    const char *cookie = strstr(text, COOKIE_NAME);
    while (cookie && cookie > text && !strchr("; ", cookie[-1]))
        cookie = strstr(cookie + 1, COOKIE_NAME);
    if (cookie)
        snprintf(request->token, sizeof request->token, "%.*s",
                 (int)strcspn(cookie + strlen(COOKIE_NAME), ";"), cookie + strlen(COOKIE_NAME));
    copy_header(wsi, WSI_TOKEN_HTTP_AUTHORIZATION, text, sizeof text);
    if (strncmp(text, "Bearer ", strlen("Bearer ")) == 0)
        snprintf(request->token, sizeof request->token, "%.64s", text + strlen("Bearer "));

    for (int i = 0; lws_hdr_copy_fragment(wsi, text, sizeof text, WSI_TOKEN_HTTP_URI_ARGS, i) > 0; i++) {
        bool is_token = strncmp(text, "token=", strlen("token=")) == 0;
        request->has_token_in_link |= is_token;
        if (is_token)
            snprintf(request->token, sizeof request->token, "%.64s", text + strlen("token="));
        else if (!request->query[0])
            snprintf(request->query, sizeof request->query, "%.*s", (int)strcspn(text, "="), text);
    }
}

static void read_request(struct lws *wsi, struct request *request, const char *path)
{
    union socket_address peer = {0};
    socklen_t size = sizeof peer;
    getpeername(lws_get_socket_fd(wsi), &peer.any, &size);
    request->from = net_to_address(&peer.any);
    request->is_post = lws_hdr_total_length(wsi, WSI_TOKEN_POST_URI) > 0;
    snprintf(request->path, sizeof request->path, "%s", path);

    char accept[512];
    copy_header(wsi, WSI_TOKEN_HTTP_ACCEPT, accept, sizeof accept);
    /* Java's HTTP client, which some controllers use, asks for "text/html, image/gif". Browsers write no
     * spaces. */
    request->wants_html = strstr(accept, "text/html") && !strstr(accept, "text/html, image/gif");
    copy_header(wsi, WSI_TOKEN_HOST, request->host, sizeof request->host);
    copy_header(wsi, WSI_TOKEN_ORIGIN, request->origin, sizeof request->origin);
    read_token_and_query(wsi, request);
}

/* The library closes a connection only for a negative result. */
static int end_response(struct lws *wsi)
{
    return lws_http_transaction_completed(wsi) ? -1 : 0;
}

static bool write_head(struct lws *wsi, const struct exchange *exchange)
{
    const struct response *response = &exchange->response;
    char cookie[200];
    snprintf(cookie, sizeof cookie, COOKIE_NAME "%s; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax",
             exchange->request.token);
    const char *const headers[][2] = {
        {"cache-control:", "no-store"},
        {"x-content-type-options:", "nosniff"},
        {"referrer-policy:", "same-origin"},
        {"content-security-policy:", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
        {"location:", response->location},
        {"set-cookie:", response->sets_cookie ? cookie : NULL},
    };
    uint8_t space[LWS_PRE + 1024];
    uint8_t *at = space + LWS_PRE;
    uint8_t *end = space + sizeof space;
    bool ok = !lws_add_http_common_headers(wsi, response->status, response->content_type, response->body.size,
                                           &at, end);
    for (size_t i = 0; i < COUNT_OF(headers) && ok; i++)
        ok = !headers[i][1] ||
             !lws_add_http_header_by_name(wsi, (const uint8_t *)headers[i][0], (const uint8_t *)headers[i][1],
                                          (int)strlen(headers[i][1]), &at, end);
    return ok && !lws_finalize_write_http_header(wsi, space + LWS_PRE, &at, end);
}

static int refuse(struct lws *wsi, struct exchange *exchange, unsigned status)
{
    exchange->response = (struct response){status, "text/plain"};
    write_head(wsi, exchange);
    return -1;
}

static int respond(struct web *web, struct lws *wsi, struct exchange *exchange, bool is_head)
{
    /* The library may report the end of an empty body as well. */
    if (exchange->response.status)
        return 0;
    exchange->response = (struct response){HTTP_STATUS_NOT_FOUND, "text/plain; charset=utf-8"};
    web->handlers.on_request(web->handlers.context, &exchange->request, &exchange->response);
    if (!write_head(wsi, exchange))
        return -1;
    if (is_head || exchange->response.body.size == 0)
        return end_response(wsi);
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, TIMEOUT_S);
    lws_callback_on_writable(wsi);
    return 0;
}

static int begin_request(struct web *web, struct lws *wsi, struct exchange *exchange, const char *path)
{
    clear(exchange);
    read_request(wsi, &exchange->request, path);
    bool is_head = lws_hdr_total_length(wsi, WSI_TOKEN_HEAD_URI) > 0;
    if (!exchange->request.is_post && !is_head && lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI) == 0)
        return refuse(wsi, exchange, HTTP_STATUS_METHOD_NOT_ALLOWED);
    char length[32];
    copy_header(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, length, sizeof length);
    unsigned long size = exchange->request.is_post ? strtoul(length, NULL, 10) : 0;
    if (size > MAX_PACKET_BYTES)
        return refuse(wsi, exchange, HTTP_STATUS_REQ_ENTITY_TOO_LARGE);
    exchange->deadline_us = clock_now_us() + TIMEOUT_S * (int64_t)US_PER_SECOND;
    return size > 0 ? 0 : respond(web, wsi, exchange, is_head);
}

static int gather(struct exchange *exchange, const void *data, size_t size)
{
    buffer_bytes(&exchange->request.body, data, size);
    return exchange->request.body.size > MAX_PACKET_BYTES ? -1 : 0;
}

static int write_to_socket(struct web *web, struct lws *wsi, struct exchange *exchange)
{
    struct buffer *out = &exchange->response.body;
    out->size = 0;
    buffer_extend(out, LWS_PRE);
    web->handlers.on_writable(exchange->socket, out);
    if (out->size == LWS_PRE)
        return 0;
    lws_callback_on_writable(wsi);
    return lws_write(wsi, out->data + LWS_PRE, out->size - LWS_PRE, LWS_WRITE_BINARY) < 0 ? -1 : 0;
}

static int read_from_socket(struct web *web, struct lws *wsi, struct exchange *exchange, const void *data,
                            size_t size)
{
    if (gather(exchange, data, size) != 0)
        return -1;
    if (lws_is_final_fragment(wsi)) {
        web->handlers.on_message(exchange->socket, lws_frame_is_binary(wsi), &exchange->request.body);
        exchange->request.body.size = 0;
        lws_callback_on_writable(wsi);
    }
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

/* An HTTP/2 stream has no address or Host header to judge. The library offers only to hang up, but it stays
 * with HTTP/1.1 if the name of the upgrade has gone. */
static void decline_http2(char *upgrade)
{
    if (strcasecmp(upgrade, "h2c") == 0)
        upgrade[0] = '\0';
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
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        decline_http2(in);
        return 0;
    case LWS_CALLBACK_HTTP:
        return begin_request(web, wsi, exchange, in);
    case LWS_CALLBACK_HTTP_BODY:
        return clock_now_us() > exchange->deadline_us ? -1 : gather(exchange, in, size);
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return exchange->request.is_post ? respond(web, wsi, exchange, false) : 0;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return exchange ? continue_response(wsi, exchange) : 0;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        clear(exchange);
        read_request(wsi, &exchange->request, "/");
        exchange->socket = web->handlers.on_open(web->handlers.context, &exchange->request);
        return exchange->socket ? 0 : -1;
    case LWS_CALLBACK_RECEIVE:
        return read_from_socket(web, wsi, exchange, in, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return write_to_socket(web, wsi, exchange);
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_CLOSED:
        if (exchange && exchange->socket)
            web->handlers.on_close(exchange->socket);
        if (exchange) {
            exchange->socket = NULL;
            clear(exchange);
        }
        return 0;
    default:
        return 0;
    }
}

/* Some OSCQuery clients ask for "?HOST_INFO", and the library hangs up on a path with no slash. */
static void adopt(struct web *web, int fd)
{
    static const char bare[] = "GET ?";
    static const char mended[] = "GET /?";
    char opening[sizeof bare - 1];
    if (recv(fd, opening, sizeof opening, MSG_PEEK | MSG_DONTWAIT) == sizeof opening &&
        memcmp(opening, bare, sizeof opening) == 0 && recv(fd, opening, sizeof opening, MSG_DONTWAIT) > 0)
        lws_adopt_socket_vhost_readbuf(web->host, fd, mended, strlen(mended));
    else
        lws_adopt_socket_vhost(web->host, fd);
}

static void on_accept(void *context, int fd, struct address from)
{
    struct web *web = context;
    if (web->connections < MAX_CONNECTIONS - (host_is_loopback(from.host) ? 0 : KEPT_FOR_LOOPBACK)) {
        adopt(web, fd);
        return;
    }
    log_throttled(&web->complaints, LOG_LEVEL_WARNING,
                  "refused %s: there are more HTTP connections than the limit of %d",
                  address_to_text(from).text, MAX_CONNECTIONS);
    close(fd);
}

struct web *web_create(uv_loop_t *loop, struct port *port, struct web_handlers handlers, struct error *error)
{
    static const lws_retry_bo_t pings = {.secs_since_valid_ping = 20, .secs_since_valid_hangup = 40};
    struct web *web = memory_zeroed(1, sizeof *web);
    web->handlers = handlers;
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
        /* Stay the same user. These are signed in some releases and not in others. */
        .uid = (__typeof__(info.uid))-1,
        .gid = (__typeof__(info.gid))-1,
        .retry_and_idle_policy = &pings,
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
    /* So that a connection comes with its first bytes, for adopt() to see. */
    for (size_t i = 0; i < port->host_count; i++)
        setsockopt(port->tcp[i], IPPROTO_TCP, TCP_DEFER_ACCEPT, &(int){1}, sizeof(int));
    port_accept(port, loop, on_accept, web);
    return web;
}

void web_wake_sockets(struct web *web)
{
    lws_callback_on_writable_all_protocol(web->library,
                                          lws_vhost_name_to_protocol(web->host, web->protocols[0].name));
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
