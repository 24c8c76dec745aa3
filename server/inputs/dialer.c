#include "server/inputs/dialer.h"

#include "proto/os/clock.h"
#include "proto/os/net.h"

#include <stdlib.h>

enum { RETRY_US = 400000, CONNECT_TIMEOUT_US = 1200000 };

struct line {
    uv_tcp_t tcp;
    uv_connect_t connect;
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
    uv_close((uv_handle_t *)&line->tcp, free_line);
}

static void lend_space(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    struct line *line = handle->data;
    *buffer = uv_buf_init(line->space, sizeof line->space);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    struct line *line = stream->data;
    struct dialer *dialer = line->dialer;
    if (size < 0) {
        framer_finish(&line->framer);
        error_set(&dialer->problem, "%s",
                  size == UV_EOF ? "it closed the connection" : uv_strerror((int)size));
        hang_up(dialer, line);
        return;
    }
    uint64_t packets_before = line->origin.packets;
    framer_feed(&line->framer, (const uint8_t *)buffer->base, (size_t)size, clock_now_us());
    /* A WebSocket's greeting is not speaking. */
    if (line->origin.packets > packets_before) {
        dialer->heard_us = clock_now_us();
        hang_up(dialer, dialer->lines[dialer->lines[0] == line]);
    }
}

static void on_connected(uv_connect_t *request, int status)
{
    if (status == UV_ECANCELED)
        return;
    struct line *line = request->handle->data;
    struct dialer *dialer = line->dialer;
    if (status < 0) {
        error_set(&dialer->problem, "%s", uv_strerror(status));
        hang_up(dialer, line);
        return;
    }
    line->is_open = true;
    dialer->connections++;
    port_tune(&line->tcp);
    uv_read_start((uv_stream_t *)&line->tcp, lend_space, on_read);
    if (dialer->is_websocket) {
        int size = snprintf(line->space, sizeof line->space, WEBSOCKET_REQUEST,
                            address_to_text(line->origin.from).text);
        uv_try_write((uv_stream_t *)&line->tcp, &(uv_buf_t){line->space, (size_t)size}, 1);
    }
}

static void dial(struct dialer *dialer, uv_loop_t *loop, int64_t now_us)
{
    struct line *line = dialer->lines[dialer->lines[0] != NULL] = memory_zeroed(1, sizeof *line);
    line->dialer = dialer;
    line->origin = (struct origin){dialer->intake, dialer->lookup.address, dialer->inlet};
    line->framer = origin_framer(&line->origin, PACKET_OSC);
    dialer->dialled_us = now_us;

    union socket_address to = net_from_address(dialer->lookup.address);
    uv_tcp_init(loop, &line->tcp);
    line->tcp.data = line;
    int status = uv_tcp_connect(&line->connect, &line->tcp, &to.any, on_connected);
    if (status < 0) {
        error_set(&dialer->problem, "%s", uv_strerror(status));
        hang_up(dialer, line);
    }
}

struct dialer dialer_make(const struct show_source *source, struct intake *intake)
{
    struct dialer dialer = {"",     source->inlet,    source->is_websocket, source->redial_s,
                            intake, {source->connect}};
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
    if (newest && !newest->is_open && now_us - dialer->dialled_us > CONNECT_TIMEOUT_US) {
        error_set(&dialer->problem, "there is no answer");
        hang_up(dialer, newest);
    }

    int64_t patience_us = (int64_t)(dialer->redial_s * US_PER_SECOND);
    bool is_silent = now_us - dialer->heard_us > patience_us && now_us - dialer->dialled_us > patience_us;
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
