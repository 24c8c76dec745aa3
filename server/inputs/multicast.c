#include "server/inputs/multicast.h"

#include "proto/os/net.h"

#include <errno.h>
#include <net/if.h>
#include <string.h>
#include <unistd.h>

enum { LINK_LOCAL_SCOPE = 2 };

int multicast_open(struct address group, struct error *error)
{
    /* A link-local IPv6 group can be bound only on one interface, so there the port is bound as a whole. */
    bool needs_interface = !host_is_ipv4(group.host) && (group.host.bytes[1] & 0xf) <= LINK_LOCAL_SCOPE;
    union socket_address local =
        net_from_address(needs_interface ? (struct address){.port = group.port} : group);
    int fd = socket(local.any.sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(fd, &local.any, sizeof local) == 0) {
        multicast_join(fd, group);
        return fd;
    }
    error_set(error, "cannot listen to the group %s: %s", address_to_text(group).text, strerror(errno));
    if (fd >= 0)
        close(fd);
    return -1;
}

/* Joining twice fails, harmlessly. */
void multicast_join(int fd, struct address group)
{
    union socket_address address = net_from_address(group);
    struct if_nameindex *interfaces = if_nameindex();
    for (const struct if_nameindex *interface = interfaces; interface && interface->if_index; interface++) {
        struct group_req request = {.gr_interface = interface->if_index};
        memcpy(&request.gr_group, &address, sizeof address);
        setsockopt(fd, host_is_ipv4(group.host) ? IPPROTO_IP : IPPROTO_IPV6, MCAST_JOIN_GROUP, &request,
                   sizeof request);
    }
    if (interfaces)
        if_freenameindex(interfaces);
}
