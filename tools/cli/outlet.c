#include "tools/cli/outlet.h"

#include "proto/base/bytes.h"
#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/net.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void warn_once(struct outlet *outlet, const char *cause)
{
    if (!outlet->has_warned)
        fprintf(stderr, "scoot: %s; is scootd running there? Carrying on.\n", cause);
    outlet->has_warned = true;
}

bool outlet_open(struct outlet *outlet, struct error *error)
{
    outlet->fd = net_connect(&outlet->to, outlet->is_tcp ? SOCK_STREAM : SOCK_DGRAM, error);
    outlet->retry_us = clock_now_us() + US_PER_SECOND / 2;
    if (outlet->is_tcp && outlet->fd >= 0)
        setsockopt(outlet->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    else if (outlet->is_tcp)
        warn_once(outlet, error->text);
    return outlet->is_tcp || outlet->fd >= 0;
}

void outlet_close(struct outlet *outlet)
{
    if (outlet->fd >= 0)
        close(outlet->fd);
    outlet->fd = -1;
}

void outlet_send(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct outlet *outlet = context;
    struct error error;
    if (outlet->fd < 0 && clock_now_us() >= outlet->retry_us)
        outlet_open(outlet, &error);
    if (outlet->fd < 0)
        return;

    uint8_t length[4];
    store_u32(length, (uint32_t)size);
    struct iovec parts[] = {{length, outlet->is_tcp && format == PACKET_OSC ? sizeof length : 0},
                            {(void *)data, size},
                            {(char[]){0}, outlet->is_tcp && format == PACKET_XML}};
    ssize_t sent = sendmsg(outlet->fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 3}, MSG_NOSIGNAL);
    if (sent == (ssize_t)(parts[0].iov_len + size + parts[2].iov_len))
        return;
    error_set(&error, "cannot send to %s:%u: %s", outlet->to.host, outlet->to.port, strerror(errno));
    warn_once(outlet, error.text);
    if (outlet->is_tcp)
        outlet_close(outlet);
}
