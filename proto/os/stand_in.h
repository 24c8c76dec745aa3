/* How a daemon knows made-up and replayed visitors from real ones. They speak every tracker's dialect byte
 * for byte, so it goes by their sockets: they send from ports of their own, below those that any system hands
 * out. One that is dialled cannot choose its port, but is on this machine, and holds a name there. */
#pragma once

#include "proto/base/address.h"

enum { FIRST_STAND_IN_PORT = 29184, STAND_IN_PORTS = 256 };

/* For a socket that is about to connect. */
bool stand_in_bind(int fd, int family);
/* For one that listens on that port of loopback. The mark lasts until the process ends. */
void stand_in_mark(uint16_t port);
/* It never waits. */
bool stand_in_is_at(struct address address);
