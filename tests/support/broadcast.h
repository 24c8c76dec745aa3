/* A small frame stream with no engine behind it. Three sheets, with the ids 1 to 3, show the same moving
 * points; the first two share an image. */
#pragma once

#include "proto/limits.h"
#include "proto/stream/encoder.h"

enum { BROADCAST_POINTS = 40, BROADCAST_SHEETS = 3 };

struct broadcast {
    struct encoder *encoder;
    struct frame frame;
    struct sheet sheets[BROADCAST_SHEETS];
    struct batch batches[BROADCAST_SHEETS];
    float x[MAX_NODES], y[MAX_NODES], level[MAX_NODES];
    size_t allowance; /* bytes of assets after each frame */
};

/* Starts by showing the first sheet. End it with encoder_destroy(). */
void broadcast_start(struct broadcast *broadcast);
/* Where a point, or a node, is at a tick. */
vec2 broadcast_point(size_t i, int64_t tick);
/* Returns what encoder_advance() does. */
bool broadcast_advance(struct broadcast *broadcast, int64_t tick);
/* Appends what the peer would be sent. */
void broadcast_send(struct broadcast *broadcast, struct peer *peer, struct buffer *out);
