/* The socket through which `fake` and `replay` send. Like a real tracker it does not mind whether anybody is
 * listening: it says so once, and goes on. */
#pragma once

#include "proto/base/address.h"
#include "proto/wire/packet.h"

enum { OUTLET_MAX_CLIENTS = 16 };

struct outlet {
    struct endpoint to;
    bool is_tcp;
    int fd;
    int64_t retry_us;
    bool has_warned;

    bool is_server; /* `fd` then listens */
    int clients[OUTLET_MAX_CLIENTS];
    size_t client_count;
};

/* Set the first two fields. Fails only if datagrams cannot even be addressed. */
bool outlet_open(struct outlet *outlet, struct error *error);
/* Or listens on loopback, sends to whoever connects, and prints "ready port=N". */
bool outlet_serve(struct outlet *outlet, uint16_t port, struct error *error);
void outlet_close(struct outlet *outlet);

/* A packet_handler. On TCP, OSC goes behind its length and XML before a NUL. */
void outlet_send(void *context, enum packet_format format, const uint8_t *data, size_t size);
