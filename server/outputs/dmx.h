/* One universe's levels as a packet of sACN (ANSI E1.31) or Art-Net. */
#pragma once

#include "server/show/equipment.h"

enum { SACN_CID_BYTES = 16 };

struct dmx_packet {
    const struct dmx_route *route;
    const uint8_t *levels; /* DMX_CHANNELS of them: some nodes refuse fewer */
    uint64_t number;       /* of the packets before it */
    const uint8_t *cid;    /* sACN's name for the sender */
    bool is_last;          /* sACN then tells receivers to forget the sender */
};

void dmx_write(const struct dmx_packet *packet, struct buffer *out);
