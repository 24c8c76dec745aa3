#include "server/net/port.h"

#include "proto/os/net.h"
#include "server/net/handle.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { BACKLOG = 128, MAX_ATTEMPTS = 50 };

/* Returns the socket, or -1 with errno set. An address with port 0 is given the port that it got. */
static int open_socket(struct address *address, int type)
{
    union socket_address local = net_from_address(*address);
    int fd = socket(local.any.sa_family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    const int on = 1;
    if (local.any.sa_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &on, sizeof on);
    /* Never for UDP, where it would let a second daemon take all the traffic of the first. */
    if (type == SOCK_STREAM)
        setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    /* After a power cut, the network may come up later than we do. */
    if (!host_is_loopback(address->host))
        setsockopt(fd, IPPROTO_IP, IP_FREEBIND, &on, sizeof on);
    socklen_t size = sizeof local;
    if (bind(fd, &local.any, size) != 0 || (type == SOCK_STREAM && listen(fd, BACKLOG) != 0) ||
        getsockname(fd, &local.any, &size) != 0) {
        int cause = errno;
        close(fd);
        errno = cause;
        return -1;
    }
    address->port = net_to_address(&local.any).port;
    return fd;
}

static size_t hosts_to_bind(struct optional_host wanted, struct host hosts[PORT_MAX_HOSTS])
{
    const struct host ipv6_any = {{0}};
    if (!wanted.is_set) {
        hosts[0] = HOST_LOOPBACK;
        hosts[1] = (struct host){{[15] = 1}};
    } else if (host_equal(wanted.host, ipv6_any)) {
        hosts[0] = host_from_ipv4(ipv6_any.bytes);
        hosts[1] = ipv6_any;
    } else if (host_is_any(wanted.host) || host_equal(wanted.host, HOST_LOOPBACK)) {
        hosts[0] = wanted.host;
        return 1;
    } else {
        hosts[0] = wanted.host;
        hosts[1] = HOST_LOOPBACK;
    }
    return 2;
}

/* Returns 0, or the errno of the socket that failed. */
static int bind_all(struct port *port, struct optional_host wanted, bool with_udp, struct error *error)
{
    struct host hosts[PORT_MAX_HOSTS];
    size_t count = hosts_to_bind(wanted, hosts);
    for (size_t i = 0; i < count; i++) {
        struct address address = {hosts[i], port->number};
        port->tcp[i] = open_socket(&address, SOCK_STREAM);
        port->udp[i] = port->tcp[i] >= 0 && with_udp ? open_socket(&address, SOCK_DGRAM) : -1;
        int cause = errno;
        if (i > 0 && port->tcp[i] < 0 && (cause == EAFNOSUPPORT || cause == EADDRNOTAVAIL))
            break; /* This machine has no IPv6. */
        port->host_count++;
        if (port->tcp[i] < 0 || (with_udp && port->udp[i] < 0)) {
            error_set(error, "cannot listen on the %s port, %s (%s): %s", port->purpose,
                      address_to_text(address).text, port->tcp[i] < 0 ? "TCP" : "UDP",
                      cause == EADDRINUSE ? "it is already in use; is another scootd running?"
                                          : strerror(cause));
            return cause;
        }
        port->number = address.port;
    }
    return 0;
}

bool port_bind(struct port *port, const char *purpose, struct optional_host host, int number, bool with_udp,
               struct error *error)
{
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        *port = (struct port){.purpose = purpose, .number = (uint16_t)number};
        int cause = bind_all(port, host, with_udp, error);
        if (cause == 0)
            return true;
        port_close(port);
        if (number != 0 || cause != EADDRINUSE)
            break;
    }
    return false;
}

bool port_can_use(struct optional_host host)
{
    if (!host.is_set || host_is_any(host.host))
        return true;
    union socket_address local = net_from_address((struct address){host.host});
    int fd = socket(local.any.sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    bool can_use = fd < 0 || bind(fd, &local.any, sizeof local) == 0 || errno != EADDRNOTAVAIL;
    if (fd >= 0)
        close(fd);
    return can_use;
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    struct port *port = poll->data;
    union socket_address peer;
    socklen_t size = sizeof peer;
    int fd = accept4(port->tcp[poll != port->polls[0]], &peer.any, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd >= 0)
        port->on_accept(port->context, fd, net_to_address(&peer.any));
}

void port_accept(struct port *port, uv_loop_t *loop,
                 void (*on_accept)(void *context, int fd, struct address from), void *context)
{
    port->on_accept = on_accept;
    port->context = context;
    for (size_t i = 0; i < port->host_count; i++) {
        port->polls[i] = memory_zeroed(1, sizeof(uv_poll_t));
        uv_poll_init(loop, port->polls[i], port->tcp[i]);
        port->polls[i]->data = port;
        uv_poll_start(port->polls[i], UV_READABLE, on_readable);
    }
}

void port_close(struct port *port)
{
    for (size_t i = 0; i < port->host_count; i++) {
        if (port->on_accept)
            uv_close((uv_handle_t *)port->polls[i], handle_free);
        if (port->tcp[i] >= 0)
            close(port->tcp[i]);
        if (port->udp[i] >= 0)
            close(port->udp[i]);
    }
    port->host_count = 0;
}

void port_adopt(uv_loop_t *loop, uv_tcp_t *tcp, int fd)
{
    uv_tcp_init(loop, tcp);
    uv_tcp_open(tcp, fd);
    port_tune(tcp);
}

void port_tune(uv_tcp_t *tcp)
{
    uv_tcp_nodelay(tcp, true);
    uv_tcp_keepalive(tcp, true, PORT_KEEPALIVE_S);
}
