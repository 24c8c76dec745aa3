/* Messages out, as binary OSC (through liblo) or in flosc's XML envelope.
 *
 *     struct packet_writer writer = {.format = PACKET_OSC, .emit = send_datagram, .context = socket};
 *     packet_write(&writer, "/scoot/node", "iff", (union osc_value[]){{.i = 3}, {.f = 0.25f}, {.f = 0.75f}});
 *     packet_flush(&writer);
 *     packet_writer_free(&writer);
 *
 * Messages gather in one packet until it is flushed, so the caller decides where packets divide. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/wire/packet.h"

/* What is left of a 1500-byte Ethernet frame after IPv6, UDP and a tunnel have had theirs. */
enum { PACKET_MTU_BYTES = 1400 };

union osc_value {
    int32_t i;
    float f;
    const char *s;
    uint64_t t;
};

struct packet_writer {
    enum packet_format format;
    packet_handler *emit;
    void *context;

    struct buffer packet;
    size_t count;
};

/* `types` holds i, f, s or t for each value; binary OSC also takes r, T and F. */
void packet_write(struct packet_writer *writer, const char *address, const char *types,
                  const union osc_value *values);
/* Whether only one more message, and the end of a frame, will fit. XML need only stay under the packet limit.
 */
static inline bool packet_is_full(const struct packet_writer *writer)
{
    return writer->packet.size > (writer->format == PACKET_OSC ? PACKET_MTU_BYTES - 200 : 48 << 10);
}

/* Emits what has gathered, if anything. A lone OSC message goes bare, which every receiver understands. */
void packet_flush(struct packet_writer *writer);
void packet_writer_free(struct packet_writer *writer);

/* Appends one message as a whole packet of binary OSC. */
void packet_write_alone(const char *address, const char *types, const union osc_value *values,
                        struct buffer *out);
