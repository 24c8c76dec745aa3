#include "proto/wire/packet_writer.h"

#include <assert.h>
#include <inttypes.h>
#include <lo/lo.h>
#include <string.h>

enum { BUNDLE_HEADER_BYTES = 16, ELEMENT_HEADER_BYTES = 4, TIMETAG_NOW = 1 };

static void write_osc(struct buffer *out, const char *address, const char *types,
                      const union osc_value *values)
{
    if (out->size == 0) {
        buffer_bytes(out, "#bundle", sizeof "#bundle");
        buffer_u64(out, TIMETAG_NOW);
    }
    lo_message message = lo_message_new();
    for (size_t i = 0; types[i]; i++) {
        if (types[i] == 'i' || types[i] == 'r')
            lo_message_add_int32(message, values[i].i);
        else if (types[i] == 'T' || types[i] == 'F')
            (types[i] == 'T' ? lo_message_add_true : lo_message_add_false)(message);
        else if (types[i] == 'f')
            lo_message_add_float(message, values[i].f);
        else if (types[i] == 's')
            lo_message_add_string(message, values[i].s);
        else
            lo_message_add_timetag(message,
                                   (lo_timetag){(uint32_t)(values[i].t >> 32), (uint32_t)values[i].t});
    }
    size_t size = lo_message_length(message, address);
    buffer_u32(out, (uint32_t)size);
    uint8_t *bytes = buffer_extend(out, size);
    lo_message_serialise(message, address, bytes, NULL);
    /* liblo knows no colours, which are integers under another tag. */
    memcpy(bytes + (strlen(address) + 4) / 4 * 4 + 1, types, strlen(types) + 1);
    lo_message_free(message);
}

static void write_escaped(struct buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"", *text))
            buffer_printf(out, "&#%d;", *text);
        else
            buffer_u8(out, (uint8_t)*text);
    }
}

static void write_flosc(struct buffer *out, const char *address, const char *types,
                        const union osc_value *values)
{
    if (out->size == 0)
        buffer_printf(out, "<OSCPACKET ADDRESS=\"127.0.0.1\" PORT=\"0\" TIME=\"0\">");
    buffer_printf(out, "<MESSAGE NAME=\"");
    write_escaped(out, address);
    buffer_printf(out, "\">");
    for (size_t i = 0; types[i]; i++) {
        buffer_printf(out, "<ARGUMENT TYPE=\"%c\" VALUE=\"", types[i] == 't' ? 'h' : types[i]);
        if (types[i] == 'i')
            buffer_printf(out, "%" PRId32, values[i].i);
        else if (types[i] == 'f')
            buffer_printf(out, "%.9g", (double)values[i].f);
        else if (types[i] == 's')
            write_escaped(out, values[i].s);
        else
            buffer_printf(out, "%" PRId64, (int64_t)values[i].t);
        buffer_printf(out, "\" />");
    }
    buffer_printf(out, "</MESSAGE>");
}

void packet_write(struct packet_writer *writer, const char *address, const char *types,
                  const union osc_value *values)
{
    assert(types[strspn(types, writer->format == PACKET_XML ? "ifst" : "ifstrTF")] == '\0');
    if (writer->format == PACKET_XML)
        write_flosc(&writer->packet, address, types, values);
    else
        write_osc(&writer->packet, address, types, values);
    writer->count++;
}

void packet_flush(struct packet_writer *writer)
{
    if (writer->count == 0)
        return;
    size_t start = 0;
    if (writer->format == PACKET_XML)
        buffer_printf(&writer->packet, "</OSCPACKET>");
    else if (writer->count == 1)
        start = BUNDLE_HEADER_BYTES + ELEMENT_HEADER_BYTES;
    writer->emit(writer->context, writer->format, writer->packet.data + start, writer->packet.size - start);
    writer->packet.size = writer->count = 0;
}

void packet_writer_free(struct packet_writer *writer)
{
    buffer_free(&writer->packet);
}

static void append(void *out, enum packet_format format, const uint8_t *data, size_t size)
{
    buffer_bytes(out, data, size);
}

void packet_write_alone(const char *address, const char *types, const union osc_value *values,
                        struct buffer *out)
{
    struct packet_writer writer = {PACKET_OSC, append, out};
    packet_write(&writer, address, types, values);
    packet_flush(&writer);
    packet_writer_free(&writer);
}
