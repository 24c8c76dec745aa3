/* Between our addresses and the socket API's. */
#pragma once

#include "proto/base/address.h"
#include "proto/base/error.h"

#include <netinet/in.h>
#include <sys/socket.h>

union socket_address {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
};

struct addrinfo;

struct address net_to_address(const struct sockaddr *socket_address);
union socket_address net_from_address(struct address address);

/* Picks from what getaddrinfo() found. IPv4 comes first, because much show software listens on nothing else.
 */
struct address net_choose(const struct addrinfo *found, uint16_t port);

/* Looks the host up and connects, waiting for both: not for a loop thread. `type` is SOCK_STREAM or
 * SOCK_DGRAM. Returns a blocking socket whose calls time out after a few seconds, or -1. */
int net_connect(const struct endpoint *endpoint, int type, struct error *error);
/* The same, having called `prepare` on the socket first. */
int net_connect_as(const struct endpoint *endpoint, int type, bool (*prepare)(int fd, int family),
                   struct error *error);
