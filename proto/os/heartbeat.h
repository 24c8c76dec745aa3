/* Tells a supervisor that the program is ready, and still alive, in systemd's notification protocol. `scoot
 * run` speaks it too. Without $NOTIFY_SOCKET this does nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A zeroed one is ready. */
struct heartbeat {
    int64_t sent_us;
};

/* Call it often, from the loop whose life it vouches for. The first call says "ready". */
void heartbeat_beat(struct heartbeat *heartbeat);
/* Whether there is a supervisor. */
bool heartbeat_is_awaited(void);
