#include "proto/os/clock.h"
#include "proto/os/log.h"
#include "proto/os/net.h"
#include "render/media/film_cache.h"
#include "render/player/source.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { RETRY_US = 250000, SILENCE_US = 3000000 };

struct net_source {
    struct source source;
    struct endpoint server;
    unsigned abilities;
    enum { IDLE, RESOLVING, CONNECTING, CONNECTED, CLOSING } state;
    int64_t since_us; /* the last change of state, or the last bytes */
    bool has_complained;
    struct throttle news, good_news;

    uv_loop_t loop;
    uv_timer_t alarm;
    uv_getaddrinfo_t lookup;
    uv_connect_t connect;
    uv_tcp_t tcp;
    char space[1 << 18];
};

static void become_idle(struct net_source *net)
{
    net->state = IDLE;
    net->since_us = clock_now_us();
}

static void on_closed(uv_handle_t *handle)
{
    become_idle(handle->loop->data);
}

static void close_socket(struct net_source *net)
{
    if (net->state != CONNECTING && net->state != CONNECTED)
        return;
    net->state = CLOSING;
    uv_close((uv_handle_t *)&net->tcp, on_closed);
}

static void give_up(struct net_source *net, const char *cause)
{
    error_set(&net->source.state_text, "waiting for %s:%u: %s", net->server.host, net->server.port, cause);
    if (!net->has_complained)
        log_throttled(&net->news, LOG_LEVEL_WARNING, "%s", net->source.state_text.text);
    net->has_complained = true;
    close_socket(net);
}

/* A few bytes that always fit, unless the daemon has stopped reading; then it is better to start again. */
static void send_reply(struct source *source, const struct reply *reply)
{
    struct net_source *net = (struct net_source *)source;
    if (net->state != CONNECTED)
        return;
    struct buffer message = {0};
    reply_write(reply, &message);
    if (uv_try_write((uv_stream_t *)&net->tcp, &(uv_buf_t){(char *)message.data, message.size}, 1) !=
        (int)message.size)
        give_up(net, "the daemon is not listening");
    buffer_free(&message);
}

static void lend_space(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    struct net_source *net = handle->loop->data;
    *buffer = uv_buf_init(net->space, sizeof net->space);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    struct net_source *net = stream->loop->data;
    struct error cause;
    net->since_us = clock_now_us();
    if (size < 0)
        give_up(net, size == UV_EOF ? "the daemon closed the connection" : uv_strerror((int)size));
    else if (!playback_receive(net->source.playback, buffer->base, (size_t)size, net->since_us, &cause))
        give_up(net, cause.text);
}

/* What it can do comes last, since the daemon starts as soon as it knows that. */
static void introduce(struct net_source *net)
{
    const struct stock *stock = &net->source.playback->decoder.stock;
    uint64_t ids[MAX_CLAIMED_FILMS + MAX_STOCK];
    size_t count = film_cache_list(ids);
    for (size_t i = 0; i < stock->count && net->abilities & ABLE_ASSETS; i++)
        ids[count++] = stock->items[i]->image.id;
    for (size_t first = 0; first < count; first += MAX_IDS_IN_REPLY) {
        struct reply held = {STREAM_HAVE, .assets.count = smaller(count - first, MAX_IDS_IN_REPLY)};
        memcpy(held.assets.ids, ids + first, held.assets.count * sizeof *ids);
        send_reply(&net->source, &held);
    }
    send_reply(&net->source, &(struct reply){STREAM_ABLE, .abilities = net->abilities});
}

static void on_connected(uv_connect_t *request, int status)
{
    struct net_source *net = request->handle->loop->data;
    if (net->state != CONNECTING)
        return;
    if (status < 0) {
        give_up(net, uv_strerror(status));
        return;
    }
    net->state = CONNECTED;
    net->has_complained = false;
    playback_reset(net->source.playback);
    uv_tcp_nodelay(&net->tcp, true);
    uv_read_start((uv_stream_t *)&net->tcp, lend_space, on_read);
    error_set(&net->source.state_text, "connected to %s:%u", net->server.host, net->server.port);
    log_throttled(&net->good_news, LOG_LEVEL_INFO, "%s", net->source.state_text.text);
    introduce(net);
}

static void on_resolved(uv_getaddrinfo_t *request, int status, struct addrinfo *found)
{
    struct net_source *net = request->loop->data;
    become_idle(net);
    if (status == 0 && !uv_is_closing((uv_handle_t *)&net->alarm)) {
        union socket_address address = net_from_address(net_choose(found, net->server.port));
        net->state = CONNECTING;
        uv_tcp_init(&net->loop, &net->tcp);
        status = uv_tcp_connect(&net->connect, &net->tcp, &address.any, on_connected);
    }
    uv_freeaddrinfo(found);
    if (status < 0)
        give_up(net, uv_strerror(status));
}

static void on_alarm(uv_timer_t *alarm)
{
    uv_stop(alarm->loop);
}

static enum source_state pump(struct source *source, int64_t until_us)
{
    struct net_source *net = (struct net_source *)source;
    if (net->state == IDLE && clock_now_us() - net->since_us > RETRY_US &&
        uv_getaddrinfo(&net->loop, &net->lookup, on_resolved, net->server.host, NULL,
                       &(struct addrinfo){.ai_socktype = SOCK_STREAM}) == 0)
        net->state = RESOLVING;

    int64_t wait_us = until_us - clock_now_us();
    uv_update_time(&net->loop);
    uv_timer_start(&net->alarm, on_alarm, wait_us > 0 ? (uint64_t)(wait_us + 999) / 1000 : 0, 0);
    uv_run(&net->loop, UV_RUN_ONCE);
    if ((net->state == CONNECTING || net->state == CONNECTED) && clock_now_us() - net->since_us > SILENCE_US)
        give_up(net, "nothing has come from it for 3 s");
    return SOURCE_OPEN;
}

static enum source_state reject(struct source *source, const struct error *cause)
{
    give_up((struct net_source *)source, cause->text);
    playback_reset(source->playback);
    return SOURCE_OPEN;
}

static void destroy(struct source *source)
{
    struct net_source *net = (struct net_source *)source;
    send_reply(source, &(struct reply){STREAM_GOODBYE});
    close_socket(net);
    uv_close((uv_handle_t *)&net->alarm, NULL);
    uv_run(&net->loop, UV_RUN_DEFAULT);
    uv_loop_close(&net->loop);
    free(net);
}

struct source *source_connect(struct playback *playback, const struct endpoint *server, unsigned abilities)
{
    struct net_source *net = memory_zeroed(1, sizeof *net);
    net->source = (struct source){
        .playback = playback, .pump = pump, .reject = reject, .reply = send_reply, .destroy = destroy};
    net->server = *server;
    net->abilities = abilities;
    playback->is_live = true;
    error_set(&net->source.state_text, "connecting to %s:%u", server->host, server->port);
    uv_loop_init(&net->loop);
    net->loop.data = net;
    uv_timer_init(&net->loop, &net->alarm);
    return &net->source;
}
