#include "proto/wire/browser.h"

#include <ctype.h>
#include <string.h>

enum { TLS_HANDSHAKE = 0x16, TLS_MAJOR = 0x03, DTLS_MAJOR = 0xfe, STUN_COOKIE = 0x2112a442 };

static bool has_at(const uint8_t *opening, size_t size, size_t at, const char *text)
{
    return size >= at + strlen(text) && memcmp(opening + at, text, strlen(text)) == 0;
}

/* A method and a path, which a proxy is sent with its scheme; or a response. */
static bool is_http(const uint8_t *opening, size_t size)
{
    size_t method = 0;
    while (method < size && method < BROWSER_OPENING_BYTES && isalpha(opening[method]))
        method++;
    return has_at(opening, size, 0, "HTTP/") || has_at(opening, size, 0, "CONNECT ") ||
           (method > 0 && (has_at(opening, size, method, " /") || has_at(opening, size, method, " *") ||
                           has_at(opening, size, method, " http")));
}

/* On TCP it may have two bytes of length in front. */
static bool is_stun(const uint8_t *opening, size_t size)
{
    return (size >= 8 && load_u32(opening + 4) == STUN_COOKIE) ||
           (size >= 10 && load_u32(opening + 6) == STUN_COOKIE);
}

const char *browser_protocol_of(const uint8_t *opening, size_t size)
{
    if (is_http(opening, size))
        return "HTTP";
    if (size >= 2 && opening[0] == TLS_HANDSHAKE && (opening[1] == TLS_MAJOR || opening[1] == DTLS_MAJOR))
        return "TLS";
    return is_stun(opening, size) ? "WebRTC" : NULL;
}
