/* Binary OSC in. Call it through packet_decode().
 *
 * liblo writes our OSC but does not read it: it refuses what real senders produce (arrays, colours, a missing
 * type tag string, stray bytes at the end), and allocates for every message. Timetags are ignored, because
 * trackers' clocks are rarely set. */
#pragma once

#include "proto/wire/packet.h"

bool osc_decode(struct packet *packet, const uint8_t *data, size_t size, struct fault *fault);
