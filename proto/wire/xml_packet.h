/* XML from trackers: flosc's envelope around OSC, or any flat document. Call it through packet_decode(). */
#pragma once

#include "proto/wire/packet.h"

bool xml_packet_decode(struct packet *packet, const uint8_t *data, size_t size, struct fault *fault);
