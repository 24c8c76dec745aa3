/* The socket through which `fake` and `replay` send. Like a real tracker it does not mind whether anybody is
 * listening: it says so once, and goes on. */
#pragma once

#include "proto/base/address.h"
#include "proto/wire/packet.h"

struct outlet {
    struct endpoint to;
    bool is_tcp;
    int fd;
    int64_t retry_us;
    bool has_warned;
};

/* Set the first two fields. Fails only if datagrams cannot even be addressed. */
bool outlet_open(struct outlet *outlet, struct error *error);
void outlet_close(struct outlet *outlet);

/* A packet_handler. On TCP, OSC goes behind its length and XML before a NUL. */
void outlet_send(void *context, enum packet_format format, const uint8_t *data, size_t size);
