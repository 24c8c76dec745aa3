/* One JSON object. What follows it does not count, such as the NUL that OpenPTrack sends. */
#pragma once

#include "proto/wire/packet.h"

/* Call it through packet_decode(). */
bool json_packet_decode(struct packet *packet, const uint8_t *data, size_t size, struct fault *fault);
/* How many of the bytes belong to the first document: all of them, if it is malformed. */
size_t json_packet_length(const uint8_t *data, size_t size);
