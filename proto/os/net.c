#include "proto/os/net.h"

#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { TIMEOUT_S = 3 };

struct address net_to_address(const struct sockaddr *socket_address)
{
    struct address address;
    if (socket_address->sa_family == AF_INET) {
        struct sockaddr_in ipv4;
        memcpy(&ipv4, socket_address, sizeof ipv4);
        address.host = host_from_ipv4(&ipv4.sin_addr);
        address.port = ntohs(ipv4.sin_port);
    } else {
        struct sockaddr_in6 ipv6;
        memcpy(&ipv6, socket_address, sizeof ipv6);
        memcpy(address.host.bytes, &ipv6.sin6_addr, sizeof address.host.bytes);
        address.port = ntohs(ipv6.sin6_port);
    }
    return address;
}

union socket_address net_from_address(struct address address)
{
    union socket_address out = {.ipv6 = {.sin6_family = AF_INET6, .sin6_port = htons(address.port)}};
    if (host_is_ipv4(address.host)) {
        out.ipv4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address.port)};
        memcpy(&out.ipv4.sin_addr, address.host.bytes + 12, 4);
    } else {
        memcpy(&out.ipv6.sin6_addr, address.host.bytes, sizeof address.host.bytes);
    }
    return out;
}

struct address net_choose(const struct addrinfo *found, uint16_t port)
{
    const struct addrinfo *choice = found;
    for (found = found->ai_next; found && choice->ai_family != AF_INET; found = found->ai_next)
        if (found->ai_family == AF_INET)
            choice = found;
    return (struct address){net_to_address(choice->ai_addr).host, port};
}

int net_connect(const struct endpoint *endpoint, int type, struct error *error)
{
    return net_connect_as(endpoint, type, NULL, error);
}

int net_connect_as(const struct endpoint *endpoint, int type, bool (*prepare)(int fd, int family),
                   struct error *error)
{
    struct addrinfo *found;
    int status = getaddrinfo(endpoint->host, NULL, &(struct addrinfo){.ai_socktype = type}, &found);
    if (status != 0) {
        error_set(error, "cannot find the host %s: %s", endpoint->host, gai_strerror(status));
        return -1;
    }
    struct address address = net_choose(found, endpoint->port);
    freeaddrinfo(found);

    union socket_address peer = net_from_address(address);
    int fd = socket(peer.any.sa_family, type | SOCK_CLOEXEC, 0);
    struct timeval timeout = {.tv_sec = TIMEOUT_S};
    setsockopt(fd, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) == 0 &&
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) == 0 &&
        (!prepare || prepare(fd, peer.any.sa_family)) && connect(fd, &peer.any, sizeof peer) == 0)
        return fd;
    error_set(error, "cannot connect to %s: %s", address_to_text(address).text,
              strerror(errno == EINPROGRESS ? ETIMEDOUT : errno));
    if (fd >= 0)
        close(fd);
    return -1;
}
