#include "tools/cli/outlet.h"

#include "proto/base/bytes.h"
#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/log.h"
#include "proto/os/net.h"
#include "proto/os/stand_in.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void warn_once(struct outlet *outlet, const char *cause)
{
    if (!outlet->has_warned)
        log_warning("%s; is scootd running there? Carrying on.", cause);
    outlet->has_warned = true;
}

bool outlet_open(struct outlet *outlet, struct error *error)
{
    outlet->fd = net_connect_as(&outlet->to, outlet->is_tcp ? SOCK_STREAM : SOCK_DGRAM, stand_in_bind, error);
    outlet->retry_us = clock_now_us() + US_PER_SECOND / 2;
    if (outlet->is_tcp && outlet->fd >= 0)
        setsockopt(outlet->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    else if (outlet->is_tcp)
        warn_once(outlet, error->text);
    return outlet->is_tcp || outlet->fd >= 0;
}

bool outlet_serve(struct outlet *outlet, uint16_t port, struct error *error)
{
    union socket_address local = net_from_address((struct address){HOST_LOOPBACK, port});
    socklen_t size = sizeof local;
    outlet->is_server = outlet->is_tcp = true;
    outlet->fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    setsockopt(outlet->fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(outlet->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (bind(outlet->fd, &local.any, size) != 0 || listen(outlet->fd, OUTLET_MAX_CLIENTS) != 0 ||
        getsockname(outlet->fd, &local.any, &size) != 0)
        return error_set(error, "cannot listen on port %u: %s", port, strerror(errno));
    stand_in_mark(net_to_address(&local.any).port);
    printf("ready port=%u\n", net_to_address(&local.any).port);
    fflush(stdout);
    return true;
}

void outlet_close(struct outlet *outlet)
{
    while (outlet->client_count > 0)
        close(outlet->clients[--outlet->client_count]);
    if (outlet->fd >= 0)
        close(outlet->fd);
    outlet->fd = -1;
}

static bool send_whole(int fd, bool is_tcp, enum packet_format format, const uint8_t *data, size_t size)
{
    uint8_t length[4];
    store_u32(length, (uint32_t)size);
    struct iovec parts[] = {{length, is_tcp && format == PACKET_OSC ? sizeof length : 0},
                            {(void *)data, size},
                            {(char[]){0}, is_tcp && format == PACKET_XML}};
    return sendmsg(fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 3}, MSG_NOSIGNAL) ==
           (ssize_t)(parts[0].iov_len + size + parts[2].iov_len);
}

static void send_to_clients(struct outlet *outlet, enum packet_format format, const uint8_t *data,
                            size_t size)
{
    for (int fd; outlet->client_count < OUTLET_MAX_CLIENTS &&
                 (fd = accept4(outlet->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)) >= 0;)
        outlet->clients[outlet->client_count++] = fd;
    for (size_t i = outlet->client_count; i-- > 0;) {
        if (!send_whole(outlet->clients[i], true, format, data, size)) {
            close(outlet->clients[i]);
            outlet->clients[i] = outlet->clients[--outlet->client_count];
        }
    }
}

void outlet_send(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct outlet *outlet = context;
    if (outlet->is_server) {
        send_to_clients(outlet, format, data, size);
        return;
    }
    struct error error;
    if (outlet->fd < 0 && clock_now_us() >= outlet->retry_us)
        outlet_open(outlet, &error);
    if (outlet->fd < 0 || send_whole(outlet->fd, outlet->is_tcp, format, data, size))
        return;
    error_set(&error, "cannot send to %s:%u: %s", outlet->to.host, outlet->to.port, strerror(errno));
    warn_once(outlet, error.text);
    if (outlet->is_tcp)
        outlet_close(outlet);
}
