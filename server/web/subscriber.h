/* One OSCQuery WebSocket: it takes OSC, and tells of changes to the addresses that it listens to. These are
 * the web server's socket handlers. */
#pragma once

#include "server/daemon/daemon.h"

void *subscriber_open(struct daemon *daemon, struct address from);
void subscriber_message(void *socket, bool is_binary, const struct buffer *message);
void subscriber_write(void *socket, struct buffer *out);
void subscriber_close(void *socket);

/* Changes whenever any value may have. */
uint64_t subscriber_revision(const struct engine *engine);
