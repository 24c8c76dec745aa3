#include "server/outputs/dmx.h"

enum { SACN_BYTES = 126 + DMX_CHANNELS, SACN_PRIORITY = 100, SACN_TERMINATED = 0x40, ARTNET_VERSION = 14 };

static void write_u16(struct buffer *out, unsigned value)
{
    buffer_u8(out, (uint8_t)(value >> 8));
    buffer_u8(out, (uint8_t)value);
}

/* Each of its three layers begins with flags, and the length of all that is left. */
static void begin_layer(struct buffer *out, size_t start)
{
    write_u16(out, 0x7000 | (unsigned)(SACN_BYTES - (out->size - start)));
}

static void write_sacn(const struct dmx_packet *packet, struct buffer *out)
{
    enum { ROOT_VECTOR = 4, FRAMING_VECTOR = 2, SET_PROPERTY = 2, ADDRESS_TYPE = 0xa1 };
    static const char identifier[12] = "ASC-E1.17";
    static const char sender[64] = "Scoot";
    size_t start = out->size;
    write_u16(out, 4 + sizeof identifier);
    write_u16(out, 0);
    buffer_bytes(out, identifier, sizeof identifier);

    begin_layer(out, start);
    buffer_u32(out, ROOT_VECTOR);
    buffer_bytes(out, packet->cid, SACN_CID_BYTES);

    begin_layer(out, start);
    buffer_u32(out, FRAMING_VECTOR);
    buffer_bytes(out, sender, sizeof sender);
    buffer_u8(out, SACN_PRIORITY);
    write_u16(out, 0); /* no universe synchronises it */
    buffer_u8(out, (uint8_t)packet->number);
    buffer_u8(out, packet->is_last ? SACN_TERMINATED : 0);
    write_u16(out, (unsigned)packet->route->universe);

    begin_layer(out, start);
    buffer_u8(out, SET_PROPERTY);
    buffer_u8(out, ADDRESS_TYPE);
    write_u16(out, 0); /* from the first address, in steps of one */
    write_u16(out, 1);
    write_u16(out, 1 + DMX_CHANNELS);
    buffer_u8(out, 0); /* the start code of plain levels */
}

/* Its opcode and its universe have their low byte first. A sequence of 0 would turn ordering off. */
static void write_artnet(const struct dmx_packet *packet, struct buffer *out)
{
    enum { ART_DMX = 0x5000 };
    buffer_bytes(out, "Art-Net", sizeof "Art-Net");
    write_u16(out, __builtin_bswap16(ART_DMX));
    write_u16(out, ARTNET_VERSION);
    buffer_u8(out, (uint8_t)(1 + packet->number % UINT8_MAX));
    buffer_u8(out, 0); /* the physical port */
    write_u16(out, __builtin_bswap16((uint16_t)packet->route->universe));
    write_u16(out, DMX_CHANNELS);
}

void dmx_write(const struct dmx_packet *packet, struct buffer *out)
{
    (packet->route->protocol == DMX_SACN ? write_sacn : write_artnet)(packet, out);
    buffer_bytes(out, packet->levels, DMX_CHANNELS);
}
