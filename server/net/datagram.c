#include "server/net/datagram.h"

#include "proto/os/net.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void datagrams_send(struct datagrams *out, const void *data, size_t size)
{
    if (!out->lookup.is_known)
        return;
    union socket_address to = net_from_address(out->lookup.address);
    if (out->family != to.any.sa_family) {
        if (out->family)
            close(out->fd);
        out->fd = socket(to.any.sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        out->family = out->fd >= 0 ? to.any.sa_family : 0;
        setsockopt(out->fd, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    }
    bool has_gone = out->family && sendto(out->fd, data, size, 0, &to.any, sizeof to) >= 0;
    out->send_error = has_gone || errno == EAGAIN ? 0 : errno;
}

const char *datagrams_problem(const struct datagrams *out)
{
    if (out->lookup.is_known)
        return out->send_error ? strerror(out->send_error) : NULL;
    return out->lookup.problem.text[0] ? out->lookup.problem.text : NULL;
}

void datagrams_close(struct datagrams *out)
{
    lookup_cancel(&out->lookup);
    if (out->family)
        close(out->fd);
}
