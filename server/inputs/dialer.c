#include "server/inputs/dialer.h"

#include "proto/os/clock.h"
#include "proto/os/net.h"

#include <stdlib.h>

enum { RETRY_US = 400000, CONNECT_TIMEOUT_US = 1200000 };

struct line {
    uv_tcp_t tcp; /* a WebSocket's has no socket, and only lets the loop say when the line may be freed */
    uv_connect_t connect;
    struct websocket websocket;
    struct dialer *dialer;
    bool is_open;
    struct origin origin;
    struct framer framer;
    char space[STREAM_READ_BYTES];
};

static void free_line(uv_handle_t *handle)
{
    struct line *line = handle->data;
    framer_free(&line->framer);
    free(line);
}

static void hang_up(struct dialer *dialer, struct line *line)
{
    if (!line)
        return;
    if (dialer->lines[0] == line)
        dialer->lines[0] = dialer->lines[1];
    dialer->lines[1] = NULL;
    origin_hang_up(&line->origin);
    websocket_close(&line->websocket);
    uv_close((uv_handle_t *)&line->tcp, free_line);
}

static void on_open(void *context)
{
    struct line *line = context;
    line->is_open = true;
}

static void on_end(void *context, const char *cause)
{
    struct line *line = context;
    framer_finish(&line->framer);
    error_set(&line->dialer->problem, "%s", cause);
    hang_up(line->dialer, line);
}

/* Only a whole packet is speaking. */
static void keep_if_it_spoke(struct line *line, uint64_t packets_before)
{
    struct dialer *dialer = line->dialer;
    if (line->origin.packets == packets_before)
        return;
    dialer->heard_us = clock_now_us();
    hang_up(dialer, dialer->lines[dialer->lines[0] == line]);
}

static void on_piece(void *context, const uint8_t *data, size_t size, bool ends_message)
{
    struct line *line = context;
    uint64_t packets_before = line->origin.packets;
    framer_feed_piece(&line->framer, data, size, ends_message);
    keep_if_it_spoke(line, packets_before);
}

static void lend_space(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    struct line *line = handle->data;
    *buffer = uv_buf_init(line->space, sizeof line->space);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    struct line *line = stream->data;
    if (size < 0) {
        on_end(line, size == UV_EOF ? "it closed the connection" : uv_strerror((int)size));
        return;
    }
    uint64_t packets_before = line->origin.packets;
    framer_feed(&line->framer, (const uint8_t *)buffer->base, (size_t)size, clock_now_us());
    keep_if_it_spoke(line, packets_before);
}

static void on_connected(uv_connect_t *request, int status)
{
    if (status == UV_ECANCELED)
        return;
    struct line *line = request->handle->data;
    if (status < 0) {
        on_end(line, uv_strerror(status));
        return;
    }
    on_open(line);
    port_tune(&line->tcp);
    uv_read_start((uv_stream_t *)&line->tcp, lend_space, on_read);
}

static void connect_plainly(struct line *line)
{
    union socket_address to = net_from_address(line->origin.from);
    int status = uv_tcp_connect(&line->connect, &line->tcp, &to.any, on_connected);
    if (status < 0)
        on_end(line, uv_strerror(status));
}

static void dial(struct dialer *dialer, uv_loop_t *loop, int64_t now_us)
{
    struct line *line = dialer->lines[dialer->lines[0] != NULL] = memory_zeroed(1, sizeof *line);
    line->dialer = dialer;
    line->origin = (struct origin){dialer->intake, dialer->lookup.address, dialer->inlet, .is_line = true};
    line->framer = origin_framer(&line->origin, PACKET_OSC);
    line->websocket = (struct websocket){on_open, on_piece, on_end, line};
    dialer->dialled_us = now_us;

    uv_tcp_init(loop, &line->tcp);
    line->tcp.data = line;
    if (dialer->is_websocket)
        websocket_connect(&line->websocket, dialer->websockets, loop, line->origin.from);
    else
        connect_plainly(line);
}

struct dialer dialer_make(const struct show_source *source, struct intake *intake,
                          struct websockets *websockets)
{
    struct dialer dialer = {"",     source->inlet, source->is_websocket, source->redial_s,
                            intake, websockets,    {source->connect}};
    snprintf(dialer.name, sizeof dialer.name, "%s", source->name ? source->name : "the tracker");
    return dialer;
}

void dialer_poll(struct dialer *dialer, uv_loop_t *loop)
{
    int64_t now_us = clock_now_us();
    lookup_poll(&dialer->lookup, loop, now_us);
    if (!dialer->lookup.is_known) {
        dialer->problem = dialer->lookup.problem;
        return;
    }
    struct line *newest = dialer->lines[dialer->lines[1] != NULL];
    bool is_ringing = newest && !newest->is_open && !newest->websocket.is_answered;
    if (is_ringing && now_us - dialer->dialled_us > CONNECT_TIMEOUT_US) {
        error_set(&dialer->problem, "there is no answer");
        hang_up(dialer, newest);
    }

    int64_t patience_us = (int64_t)(dialer->redial_s * US_PER_SECOND);
    bool is_silent = patience_us > 0 && now_us - dialer->heard_us > patience_us &&
                     now_us - dialer->dialled_us > patience_us;
    if (dialer->lines[0] ? is_silent : now_us - dialer->dialled_us > RETRY_US) {
        hang_up(dialer, dialer->lines[1]);
        dial(dialer, loop, now_us);
    }
}

bool dialer_is_connected(const struct dialer *dialer)
{
    return dialer->lines[0] && dialer->lines[0]->is_open;
}

void dialer_close(struct dialer *dialer)
{
    lookup_cancel(&dialer->lookup);
    while (dialer->lines[0])
        hang_up(dialer, dialer->lines[0]);
}
