#include "proto/os/stand_in.h"

#include "proto/os/clock.h"
#include "proto/os/net.h"

#include <stdio.h>
#include <sys/un.h>
#include <unistd.h>

bool stand_in_bind(int fd, int family)
{
    int64_t first = clock_now_us();
    for (int i = 0; i < STAND_IN_PORTS; i++) {
        struct host any = family == AF_INET ? host_from_ipv4((uint8_t[4]){0}) : (struct host){0};
        union socket_address local = net_from_address(
            (struct address){any, (uint16_t)(FIRST_STAND_IN_PORT + (first + i) % STAND_IN_PORTS)});
        if (bind(fd, &local.any, sizeof local) == 0)
            return true;
    }
    return false;
}

/* It is abstract, and so leaves no file behind. */
static struct sockaddr_un name_of(uint16_t port)
{
    struct sockaddr_un name = {AF_UNIX};
    snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "scoot-stand-in-%u", port);
    return name;
}

void stand_in_mark(uint16_t port)
{
    struct sockaddr_un name = name_of(port);
    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (fd >= 0 && bind(fd, (struct sockaddr *)&name, sizeof name) != 0)
        close(fd);
}

bool stand_in_is_at(struct address address)
{
    if (address.port >= FIRST_STAND_IN_PORT && address.port < FIRST_STAND_IN_PORT + STAND_IN_PORTS)
        return true;
    struct sockaddr_un name = name_of(address.port);
    int fd = host_is_loopback(address.host) ? socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0) : -1;
    bool is_marked = fd >= 0 && connect(fd, (struct sockaddr *)&name, sizeof name) == 0;
    if (fd >= 0)
        close(fd);
    return is_marked;
}
