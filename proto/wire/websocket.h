/* Just enough of a WebSocket client to listen to a TUIO server: it steps over the server's greeting and the
 * head of each frame. A zeroed one stands at the start of the stream. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct websocket {
    bool has_begun, in_greeting;
    int line_ends; /* in a row */
    uint8_t head[14];
    size_t head_size;
    uint64_t payload_left;
};

struct websocket_byte {
    bool is_data;
    bool ends_message;
};

struct websocket_byte websocket_step(struct websocket *ws, uint8_t byte);

/* The key guards against caching proxies, of which there are none between us and a tracker. */
#define WEBSOCKET_REQUEST                                                         \
    "GET / HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" \
    "Sec-WebSocket-Key: c2Nvb3QgaXMgbGlzdGVucw==\r\nSec-WebSocket-Version: 13\r\n\r\n"
