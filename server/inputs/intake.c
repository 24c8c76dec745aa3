#include "server/inputs/intake.h"

#include "proto/os/clock.h"
#include "proto/os/net.h"
#include "proto/wire/browser.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <unistd.h>

enum {
    DATAGRAMS_PER_READ = 20, /* libuv gives each a slot of 64 KiB, and hangs on a smaller buffer */
    RECEIVE_BUFFER_BYTES = 4 << 20,
};

struct listener {
    struct intake *intake;
    enum packet_format format;
    int inlet;
    uv_udp_t udp[PORT_MAX_HOSTS];
    size_t udp_count;
    LIST_ENTRY(listener) link;
};

struct connection {
    uv_tcp_t tcp;
    struct origin origin;
    struct framer framer;
    uint8_t opening[BROWSER_OPENING_BYTES];
    size_t opening_size;
    LIST_ENTRY(connection) link;
};

struct intake {
    uv_loop_t *loop;
    input_handler *on_input;
    void *context;
    LIST_HEAD(, listener) listeners;
    LIST_HEAD(, connection) connections;
    size_t connection_count;
    char space[DATAGRAMS_PER_READ * MAX_PACKET_BYTES];
};

static void on_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct origin *origin = context;
    origin->packets++;
    struct input input = {.kind = INPUT_PACKET,
                          .packet = {format, origin->from, data, size, origin->inlet, origin->is_line}};
    origin->intake->on_input(origin->intake->context, &input);
}

static void on_fault(void *context, const struct fault *fault)
{
    const struct origin *origin = context;
    struct input input = {
        .kind = INPUT_FAULT, .packet = {.from = origin->from, .inlet = origin->inlet}, .fault = fault};
    origin->intake->on_input(origin->intake->context, &input);
}

struct framer origin_framer(struct origin *origin, enum packet_format expected)
{
    return (struct framer){
        .expected = expected, .on_packet = on_packet, .on_fault = on_fault, .context = origin};
}

void origin_hang_up(const struct origin *origin)
{
    struct input input = {.kind = INPUT_HANG_UP, .packet = {.from = origin->from, .inlet = origin->inlet}};
    if (origin->packets > 0)
        origin->intake->on_input(origin->intake->context, &input);
}

static bool refuse_browser(struct origin *origin, enum packet_format expected, const uint8_t *opening,
                           size_t size)
{
    const char *protocol = browser_protocol_of(opening, size);
    if (!protocol)
        return false;
    struct fault fault;
    fault_set(&fault, expected == PACKET_XML ? FAULT_MALFORMED_XML : FAULT_MALFORMED_OSC,
              "it speaks %s, as a browser does, on a port that is for trackers", protocol);
    on_fault(origin, &fault);
    return true;
}

static void lend_datagram_space(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    struct intake *intake = ((struct listener *)handle->data)->intake;
    *buffer = uv_buf_init(intake->space, sizeof intake->space);
}

static void on_datagram(uv_udp_t *udp, ssize_t size, const uv_buf_t *buffer, const struct sockaddr *from,
                        unsigned flags)
{
    if (size < 0 || !from)
        return;
    const struct listener *listener = udp->data;
    struct origin origin = {listener->intake, net_to_address(from), listener->inlet};
    struct framer framer = origin_framer(&origin, listener->format);
    if (!refuse_browser(&origin, listener->format, (const uint8_t *)buffer->base, (size_t)size))
        framer_datagram(&framer, (const uint8_t *)buffer->base, (size_t)size);
}

static void free_connection(uv_handle_t *handle)
{
    struct connection *connection = handle->data;
    framer_free(&connection->framer);
    free(connection);
}

static void close_connection(struct connection *connection)
{
    origin_hang_up(&connection->origin);
    LIST_REMOVE(connection, link);
    connection->origin.intake->connection_count--;
    uv_close((uv_handle_t *)&connection->tcp, free_connection);
}

static void lend_stream_space(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    *buffer = uv_buf_init(((struct connection *)handle->data)->origin.intake->space, STREAM_READ_BYTES);
}

static bool opens_as_browser(struct connection *connection, const char *data, size_t size)
{
    size_t room = sizeof connection->opening - connection->opening_size;
    size = size < room ? size : room;
    memcpy(connection->opening + connection->opening_size, data, size);
    connection->opening_size += size;
    return size > 0 && refuse_browser(&connection->origin, connection->framer.expected, connection->opening,
                                      connection->opening_size);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    struct connection *connection = stream->data;
    if (size < 0) {
        framer_finish(&connection->framer);
        close_connection(connection);
    } else if (opens_as_browser(connection, buffer->base, (size_t)size)) {
        close_connection(connection);
    } else {
        framer_feed(&connection->framer, (const uint8_t *)buffer->base, (size_t)size, clock_now_us());
    }
}

static void on_accept(void *context, int fd, struct address from)
{
    const struct listener *listener = context;
    struct intake *intake = listener->intake;
    struct origin origin = {intake, from, listener->inlet, .is_line = true};
    if (intake->connection_count == MAX_TRACKER_CONNECTIONS) {
        struct fault fault;
        fault_set(&fault, FAULT_TOO_MANY_CONNECTIONS,
                  "there are more tracker connections than the limit of %d", MAX_TRACKER_CONNECTIONS);
        on_fault(&origin, &fault);
        close(fd);
        return;
    }
    struct connection *connection = memory_zeroed(1, sizeof *connection);
    connection->origin = origin;
    connection->framer = origin_framer(&connection->origin, listener->format);
    LIST_INSERT_HEAD(&intake->connections, connection, link);
    intake->connection_count++;
    port_adopt(intake->loop, &connection->tcp, fd);
    connection->tcp.data = connection;
    uv_read_start((uv_stream_t *)&connection->tcp, lend_stream_space, on_read);
}

struct intake *intake_create(uv_loop_t *loop, input_handler *on_input, void *context)
{
    struct intake *intake = memory_zeroed(1, sizeof *intake);
    intake->loop = loop;
    intake->on_input = on_input;
    intake->context = context;
    return intake;
}

void intake_listen(struct intake *intake, struct port *port, enum packet_format format, int inlet)
{
    struct listener *listener = memory_zeroed(1, sizeof *listener);
    *listener =
        (struct listener){.intake = intake, .format = format, .inlet = inlet, .udp_count = port->host_count};
    LIST_INSERT_HEAD(&intake->listeners, listener, link);
    for (size_t i = 0; i < port->host_count; i++) {
        uv_udp_t *udp = &listener->udp[i];
        uv_udp_init_ex(intake->loop, udp, AF_UNSPEC | UV_UDP_RECVMMSG);
        uv_udp_open(udp, port->udp[i]);
        /* libuv has just set this, which would let a second daemon take the port. */
        if (port->tcp[i] >= 0)
            setsockopt(port->udp[i], SOL_SOCKET, SO_REUSEADDR, &(int){0}, sizeof(int));
        port->udp[i] = -1;
        udp->data = listener;
        /* The default holds only a few hundred packets of a burst. */
        uv_recv_buffer_size((uv_handle_t *)udp, &(int){RECEIVE_BUFFER_BYTES});
        uv_udp_recv_start(udp, lend_datagram_space, on_datagram);
    }
    if (port->tcp[0] >= 0)
        port_accept(port, intake->loop, on_accept, listener);
}

static void on_socket_closed(uv_handle_t *handle)
{
    struct listener *listener = handle->data;
    if (--listener->udp_count == 0)
        free(listener);
}

static void close_from(struct intake *intake, int first_inlet)
{
    for (struct connection *connection = LIST_FIRST(&intake->connections), *next; connection;
         connection = next) {
        next = LIST_NEXT(connection, link);
        if (connection->origin.inlet >= first_inlet)
            close_connection(connection);
    }
    for (struct listener *listener = LIST_FIRST(&intake->listeners); listener;
         listener = LIST_NEXT(listener, link)) {
        if (listener->inlet < first_inlet)
            continue;
        LIST_REMOVE(listener, link);
        for (size_t i = 0; i < listener->udp_count; i++)
            uv_close((uv_handle_t *)&listener->udp[i], on_socket_closed);
    }
}

void intake_close_inlets(struct intake *intake)
{
    close_from(intake, 1);
}

void intake_destroy(struct intake *intake)
{
    close_from(intake, 0);
    free(intake);
}
