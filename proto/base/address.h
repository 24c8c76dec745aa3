/* Where a packet came from, as plain data that can be compared and stored. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* An IPv6 address. IPv4 takes its mapped form, ::ffff:a.b.c.d. */
struct host {
    uint8_t bytes[16];
};

struct address {
    struct host host;
    uint16_t port;
};

#define HOST_LOOPBACK ((struct host){{[10] = 0xff, 0xff, 127, 0, 0, 1}})

/* Returned by value, so that it can stand in a printf() call. */
struct address_text {
    char text[56];
};

struct host host_from_ipv4(const void *four_bytes);
/* Takes numeric addresses and "localhost", never a name that would need looking up. */
bool host_parse(const char *text, struct host *host);
bool host_equal(struct host a, struct host b);
bool host_is_ipv4(struct host host);
bool host_is_loopback(struct host host);
/* 0.0.0.0 or :: */
bool host_is_any(struct host host);
struct address_text host_to_text(struct host host);
struct address_text address_to_text(struct address address);

/* A host, by name or number, and a port, as a user writes them. */
struct endpoint {
    char host[256];
    uint16_t port;
};

/* Reads HOST, HOST:PORT, [IPV6]:PORT, :PORT or PORT. What the text leaves out keeps the value it had. */
bool endpoint_parse(const char *text, struct endpoint *endpoint);
bool endpoint_equal(const struct endpoint *a, const struct endpoint *b);
