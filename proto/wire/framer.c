#include "proto/wire/framer.h"

#include "proto/limits.h"
#include "proto/wire/json_packet.h"

#include <ctype.h>
#include <string.h>

enum { SLIP_END = 0xc0, SLIP_ESCAPE = 0xdb, SLIP_ESCAPED_END = 0xdc, SLIP_ESCAPED_ESCAPE = 0xdd };
enum { LENGTH_BYTES = 4, MAX_BELIEVED_LENGTH = 16 << 20, PATIENCE_S = 5 };

/* Reports the packet in hand, unless that has been done, and ignores the rest of it. */
static void discard(struct framer *framer, enum fault_kind kind, const char *cause)
{
    if (!framer->discarding) {
        struct fault fault;
        fault_set(&fault, kind, "%s", cause);
        framer->on_fault(framer->context, &fault);
    }
    framer->discarding = true;
}

static void start_packet(struct framer *framer)
{
    framer->packet.size = 0;
    framer->discarding = framer->escaped = false;
}

static void end_packet(struct framer *framer, enum packet_format format, size_t start)
{
    if (!framer->discarding && framer->packet.size > start)
        framer->on_packet(framer->context, format, framer->packet.data + start, framer->packet.size - start);
    start_packet(framer);
}

static void keep_byte(struct framer *framer, uint8_t byte, size_t limit, const char *too_large)
{
    struct buffer *packet = &framer->packet;
    if (packet->size == limit)
        discard(framer, FAULT_TOO_LARGE, too_large);
    else if (packet->size < packet->capacity)
        packet->data[packet->size++] = byte;
    else
        buffer_u8(packet, byte);
}

static void feed_slip(struct framer *framer, uint8_t byte)
{
    if (framer->escaped && byte != SLIP_ESCAPED_END && byte != SLIP_ESCAPED_ESCAPE)
        discard(framer, FAULT_MALFORMED_OSC, "a SLIP packet has a broken escape");
    if (byte == SLIP_END) {
        end_packet(framer, PACKET_OSC, 0);
        return;
    }
    bool was_escaped = framer->escaped;
    framer->escaped = byte == SLIP_ESCAPE;
    if (was_escaped)
        byte = byte == SLIP_ESCAPED_END ? SLIP_END : SLIP_ESCAPE;
    if (!framer->escaped)
        keep_byte(framer, byte, MAX_PACKET_BYTES, "an OSC packet is larger than the limit of 64 KiB");
}

static bool starts_osc(uint8_t byte)
{
    return byte == '/' || byte == '#';
}

/* Judges a length and the byte after it. While hunting for the next packet, only a likely one will do. */
static void judge_length(struct framer *framer)
{
    uint32_t length = load_u32(framer->packet.data);
    uint8_t first = framer->packet.data[LENGTH_BYTES];
    bool fits = length > 0 && length <= MAX_PACKET_BYTES;
    if (fits && (!framer->discarding || (length % 4 == 0 && starts_osc(first)))) {
        framer->discarding = false;
    } else if (!framer->discarding && length > MAX_PACKET_BYTES && length <= MAX_BELIEVED_LENGTH) {
        discard(framer, FAULT_TOO_LARGE, "an OSC packet is larger than the limit of 64 KiB");
        start_packet(framer);
        framer->bytes_to_skip = length - 1;
    } else {
        discard(framer, length ? FAULT_TOO_LARGE : FAULT_MALFORMED_OSC,
                length ? "an OSC packet's length is far past the limit of 64 KiB" : "an OSC packet is empty");
        buffer_drop_front(&framer->packet, 1);
    }
}

static void feed_length(struct framer *framer, uint8_t byte)
{
    if (framer->bytes_to_skip > 0) {
        framer->bytes_to_skip--;
        return;
    }
    buffer_u8(&framer->packet, byte);
    if (framer->packet.size == LENGTH_BYTES + 1)
        judge_length(framer);
    if (framer->packet.size > LENGTH_BYTES &&
        framer->packet.size - LENGTH_BYTES == load_u32(framer->packet.data))
        end_packet(framer, PACKET_OSC, LENGTH_BYTES);
}

/* Space, and the bytes of a UTF-8 byte order mark. */
static bool may_precede_xml(uint8_t byte)
{
    return isspace(byte) || byte == 0xef || byte == 0xbb || byte == 0xbf;
}

static void feed_xml(struct framer *framer, uint8_t byte, int64_t now_us)
{
    if (byte == '\0') {
        framer_finish(framer);
        return;
    }
    if (framer->scanner.state == XML_BETWEEN && byte == '<')
        start_packet(framer);
    enum xml_byte verdict = xml_scanner_step(&framer->scanner, byte);
    if (verdict == XML_BYTE_OUTSIDE) {
        if (!may_precede_xml(byte))
            discard(framer, FAULT_MALFORMED_XML, "there is text outside any XML document");
        return;
    }
    if (verdict == XML_BYTE_RESTART)
        discard(framer, FAULT_CUT, "an XML document ends before its root is closed");
    if (verdict == XML_BYTE_RESTART || verdict == XML_BYTE_START) {
        start_packet(framer);
        framer->started_us = now_us;
        if (byte != '<')
            buffer_printf(&framer->packet, "<%s", framer->scanner.name);
    }
    keep_byte(framer, byte, MAX_XML_BYTES, "an XML document is larger than the limit of 1 MiB");
    if (verdict == XML_BYTE_LAST)
        end_packet(framer, PACKET_XML, 0);
}

static enum framing framing_of(const struct framer *framer, uint8_t first_byte)
{
    if (first_byte == '<' || framer->expected == PACKET_XML)
        return FRAMING_XML;
    return first_byte == SLIP_END || starts_osc(first_byte) ? FRAMING_SLIP : FRAMING_LENGTH;
}

static bool is_in_packet(const struct framer *framer)
{
    return framer->packet.size > 0 || framer->bytes_to_skip > 0;
}

void framer_feed(struct framer *framer, const uint8_t *data, size_t size, int64_t now_us)
{
    /* Whatever state a broken packet has left us in, it ends here. */
    if (is_in_packet(framer) && now_us - framer->started_us > PATIENCE_S * US_PER_SECOND)
        framer_finish(framer);

    for (size_t i = 0; i < size; i++) {
        if (framer->framing == FRAMING_UNKNOWN && !may_precede_xml(data[i]))
            framer->framing = framing_of(framer, data[i]);
        if (!is_in_packet(framer))
            framer->started_us = now_us;
        if (framer->framing == FRAMING_XML)
            feed_xml(framer, data[i], now_us);
        else if (framer->framing == FRAMING_SLIP)
            feed_slip(framer, data[i]);
        else if (framer->framing == FRAMING_LENGTH)
            feed_length(framer, data[i]);
    }
}

void framer_feed_piece(struct framer *framer, const uint8_t *data, size_t size, bool is_last)
{
    for (size_t i = 0; i < size; i++)
        keep_byte(framer, data[i], MAX_PACKET_BYTES, "an OSC packet is larger than the limit of 64 KiB");
    if (is_last)
        end_packet(framer, PACKET_OSC, 0);
}

void framer_finish(struct framer *framer)
{
    /* A comment after the root is all that can follow a whole document. */
    bool is_trailing_comment =
        framer->framing == FRAMING_XML && framer->scanner.state == XML_TEXT && !framer->scanner.has_content;
    if (framer->packet.size > 0 && !is_trailing_comment)
        discard(framer, FAULT_CUT,
                framer->framing == FRAMING_XML ? "an XML document ends before its root is closed"
                                               : "the stream stops in the middle of an OSC packet");
    start_packet(framer);
    framer->bytes_to_skip = 0;
    framer->scanner = (struct xml_scanner){0};
}

void framer_free(struct framer *framer)
{
    buffer_free(&framer->packet);
}

/* Whatever stands between or after the documents is passed over. */
static void split_json(struct framer *framer, const uint8_t *data, size_t size)
{
    for (const uint8_t *at = data; at;) {
        size_t left = size - (size_t)(at - data);
        size_t length = json_packet_length(at, left);
        framer->on_packet(framer->context, PACKET_JSON, at, length);
        at = memchr(at + length, '{', left - length);
    }
}

void framer_datagram(struct framer *framer, const uint8_t *data, size_t size)
{
    uint8_t first_byte = size > 0 ? data[0] : 0;
    bool is_utf16 = first_byte == 0xff || first_byte == 0xfe;
    if (is_utf16 && framer->expected == PACKET_XML) {
        framer->on_packet(framer->context, PACKET_XML, data, size);
    } else if (first_byte == '{') {
        split_json(framer, data, size);
    } else if (starts_osc(first_byte) || framing_of(framer, first_byte) != FRAMING_XML) {
        framer->on_packet(framer->context, PACKET_OSC, data, size);
    } else {
        framer_feed(framer, data, size, 0);
        framer_finish(framer);
        framer_free(framer);
    }
}
