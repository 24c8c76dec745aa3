/* When to send a renderer a frame, and when to skip it.
 *
 * The kernel would hide half a minute of frames for a slow reader. So only a short window of frames may be
 * unconfirmed. Once it is full, nothing is sent until it is empty, and then the newest state is. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FLOW_MAX_WINDOW = 12 };

/* A zeroed flow is ready. */
struct flow {
    uint64_t sent, skipped;
    int halvings;      /* of the window, on a link too slow to carry a whole one promptly */
    int waiting_ticks; /* for the window to empty; 0 while frames are flowing */
    size_t allowance;
};

/* Call once each tick, with the number of frames confirmed so far. If it returns true, a frame must be sent.
 */
bool flow_admit(struct flow *flow, uint64_t confirmed);

/* How many bytes of assets may follow a frame, given how many of those sent before it have not yet arrived.
 * It grows while the link keeps up, so that the next frame never has much to wait behind. */
size_t flow_allowance(struct flow *flow, size_t backlog_bytes);
/* Call if less than that was sent: a link that is not tried says nothing of its speed. */
void flow_rest(struct flow *flow);
