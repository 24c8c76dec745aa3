#include "proto/base/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IPV4_OFFSET = 12 };

struct host host_from_ipv4(const void *four_bytes)
{
    struct host host = HOST_LOOPBACK;
    memcpy(host.bytes + IPV4_OFFSET, four_bytes, 4);
    return host;
}

bool host_parse(const char *text, struct host *host)
{
    *host = HOST_LOOPBACK;
    return strcmp(text, "localhost") == 0 || inet_pton(AF_INET, text, host->bytes + IPV4_OFFSET) == 1 ||
           inet_pton(AF_INET6, text, host->bytes) == 1;
}

bool host_equal(struct host a, struct host b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

bool host_is_ipv4(struct host host)
{
    return memcmp(host.bytes, HOST_LOOPBACK.bytes, IPV4_OFFSET) == 0;
}

bool host_is_loopback(struct host host)
{
    return host_is_ipv4(host) ? host.bytes[IPV4_OFFSET] == 127 : host_equal(host, (struct host){{[15] = 1}});
}

bool host_is_any(struct host host)
{
    const struct host zero = {{0}};
    return host_equal(host, zero) || host_equal(host, host_from_ipv4(zero.bytes));
}

struct address_text host_to_text(struct host host)
{
    struct address_text out;
    if (host_is_ipv4(host))
        inet_ntop(AF_INET, host.bytes + IPV4_OFFSET, out.text, sizeof out.text);
    else
        inet_ntop(AF_INET6, host.bytes, out.text, sizeof out.text);
    return out;
}

struct address_text address_to_text(struct address address)
{
    struct address_text out;
    snprintf(out.text, sizeof out.text, host_is_ipv4(address.host) ? "%.45s:%u" : "[%.45s]:%u",
             host_to_text(address.host).text, address.port);
    return out;
}

static bool is_digits(const char *text)
{
    return *text && text[strspn(text, "0123456789")] == '\0';
}

bool endpoint_parse(const char *text, struct endpoint *endpoint)
{
    const char *colon = strrchr(text, ':');
    const char *port = NULL;
    size_t length = strlen(text);
    if (is_digits(text)) {
        port = text;
        length = 0;
    } else if (colon && (colon == strchr(text, ':') || colon[-1] == ']')) {
        port = colon + 1;
        length = (size_t)(colon - text);
    }
    if (length >= 2 && text[0] == '[' && text[length - 1] == ']') {
        text++;
        length -= 2;
    }
    if (length >= sizeof endpoint->host || strcspn(text, " /[]") < length || (length == 0 && !port))
        return false;
    if (port) {
        unsigned long number = strtoul(port, NULL, 10);
        if (!is_digits(port) || number == 0 || number > UINT16_MAX)
            return false;
        endpoint->port = (uint16_t)number;
    }
    if (length > 0) {
        memcpy(endpoint->host, text, length);
        endpoint->host[length] = '\0';
    }
    return true;
}

bool endpoint_equal(const struct endpoint *a, const struct endpoint *b)
{
    return a->port == b->port && strcmp(a->host, b->host) == 0;
}
