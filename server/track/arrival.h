/* A packet as it came in. */
#pragma once

#include "proto/base/address.h"
#include "proto/wire/packet.h"

struct arrival {
    enum packet_format format;
    struct address from;
    const uint8_t *data;
    size_t size;
    int inlet;       /* that of the sources that it came by; 0 for the daemon's own ports */
    bool is_on_line; /* it came by a connection, whose end will be told */
};
