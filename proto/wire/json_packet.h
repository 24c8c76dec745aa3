/* One JSON object, perhaps followed by a NUL, as OpenPTrack sends. Call it through packet_decode(). */
#pragma once

#include "proto/wire/packet.h"

bool json_packet_decode(struct packet *packet, const uint8_t *data, size_t size, struct fault *fault);
