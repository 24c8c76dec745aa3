#include "proto/os/heartbeat.h"

#include "proto/limits.h"
#include "proto/os/clock.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static void notify(const char *message)
{
    const char *name = getenv("NOTIFY_SOCKET");
    struct sockaddr_un to = {.sun_family = AF_UNIX};
    size_t length = name ? strlen(name) : 0;
    if (length < 2 || length >= sizeof to.sun_path)
        return;
    memcpy(to.sun_path, name, length);
    if (name[0] == '@')
        to.sun_path[0] = '\0';
    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return;
    sendto(fd, message, strlen(message), MSG_NOSIGNAL, (struct sockaddr *)&to,
           (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length));
    close(fd);
}

void heartbeat_beat(struct heartbeat *heartbeat)
{
    int64_t now_us = clock_now_us();
    if (heartbeat->sent_us > 0 && now_us - heartbeat->sent_us < US_PER_SECOND / 4)
        return;
    notify(heartbeat->sent_us > 0 ? "WATCHDOG=1" : "READY=1");
    heartbeat->sent_us = now_us;
}

bool heartbeat_is_awaited(void)
{
    return getenv("NOTIFY_SOCKET") != NULL;
}
