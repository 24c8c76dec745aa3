#include "proto/wire/websocket.h"

enum { IS_FINAL = 0x80, IS_CONTROL = 0x08, LENGTH_MASK = 0x7f, LENGTH_16 = 126, LENGTH_64 = 127 };

/* Returns true once the head is whole. */
static bool read_head(struct websocket *ws, uint8_t byte)
{
    ws->head[ws->head_size++] = byte;
    uint8_t length = ws->head[1] & LENGTH_MASK;
    size_t extension = (length == LENGTH_16 ? 2U : 0U) + (length == LENGTH_64 ? 8U : 0U);
    if (ws->head_size < 2 || ws->head_size < 2 + extension)
        return false;
    ws->payload_left = extension ? 0 : length;
    for (size_t i = 0; i < extension; i++)
        ws->payload_left = ws->payload_left << 8 | ws->head[2 + i];
    ws->head_size = 0;
    return true;
}

struct websocket_byte websocket_step(struct websocket *ws, uint8_t byte)
{
    ws->in_greeting |= !ws->has_begun && byte == 'H';
    ws->has_begun = true;
    if (ws->in_greeting) {
        ws->line_ends = byte == '\r' ? ws->line_ends : (byte == '\n') * (ws->line_ends + 1);
        ws->in_greeting = ws->line_ends < 2;
        return (struct websocket_byte){0};
    }

    bool is_payload = ws->payload_left > 0;
    if (is_payload)
        ws->payload_left--;
    else if (!read_head(ws, byte))
        return (struct websocket_byte){0};
    bool is_message = !(ws->head[0] & IS_CONTROL);
    return (struct websocket_byte){is_message && is_payload,
                                   is_message && ws->payload_left == 0 && ws->head[0] & IS_FINAL};
}
