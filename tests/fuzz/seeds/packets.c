/* What trackers and controllers send. */
#include "tests/fuzz/seeds/seeds.h"

#include <string.h>

/* The same packets in each form that a fuzzer takes. */
struct packets {
    uint8_t host;
    struct buffer parts, stream;
};

static void save_framed(const char *before, const uint8_t *data, size_t size, const char *after)
{
    struct buffer bytes = {0};
    buffer_printf(&bytes, "\x10%s", before);
    buffer_bytes(&bytes, data, size);
    buffer_printf(&bytes, "%s", after);
    save("framing", &bytes);
}

static void add_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct packets *packets = context;
    buffer_u8(&packets->parts, (uint8_t)((unsigned)format | (unsigned)packets->host << FUZZ_HOST_SHIFT));
    buffer_u8(&packets->parts, 3);
    buffer_bytes(&packets->parts, data, size);
    buffer_printf(&packets->parts, FUZZ_DIVIDER);

    if (packets->stream.size == 0) {
        buffer_u8(&packets->stream, format == PACKET_XML ? 0x11 : 0x10);
        save_framed("", data, size, "");
        save_framed("\xc0", data, size, "\xc0");
        save_framed("HTTP/1.1 101 Switching Protocols\r\n\r\n\x82\x14", data, size, "");
    }
    if (format == PACKET_OSC)
        buffer_u32(&packets->stream, (uint32_t)size);
    buffer_bytes(&packets->stream, data, size);
}

static void save_packets(struct packets *packets)
{
    save("dialects", &packets->parts);
    save("framing", &packets->stream);
}

void say_frame(struct voice *voice, int frame)
{
    struct position people[] = {{1, {0.3f + 0.01f * (float)frame, 0.5f}}, {2 + frame / 2, {0.7f, 0.2f}}};
    voice_say(voice, &(struct positions){people, COUNT_OF(people)});
}

void seed_dialects(void)
{
    char names[] = VOICE_NAMES;
    for (char *name = strtok(names, ", "); name; name = strtok(NULL, ", ")) {
        struct packets packets = {0};
        struct voice voice;
        struct error error;
        if (strcmp(name, "or") == 0 || !voice_init(&voice, name, add_packet, &packets, &error))
            continue;
        for (int frame = 0; frame < 3; frame++, packets.host = frame == 2 ? 2 : 0)
            say_frame(&voice, frame);
        voice_farewell(&voice);
        voice_free(&voice);
        save_packets(&packets);
    }
}

void seed_maps_and_control(void)
{
    static const struct {
        const char *address, *types;
        union osc_value values[7];
    } messages[] = {
        {"/points", "ffff", {{.f = 0.1f}, {.f = 0.2f}, {.f = 0.6f}, {.f = 0.7f}}},
        {"/planar", "iff", {{.i = 1}, {.f = 0.2f}, {.f = 0.6f}}},
        {"/blob/7", "fffi", {{.f = 0.1f}, {.f = 0}, {.f = 0.6f}, {.i = 1}}},
        {"/a/x1", "f", {{.f = 0.5f}}},
        {"/scoot/pointer", "ff", {{.f = 0.5f}, {.f = 0.5f}}},
        {"/scoot/target", "ff", {{.f = 5}, {.f = 5}}},
        {"/scoot/scene", "s", {{.s = "b"}}},
        {"/scoot/blackout", "s", {{.s = "yes"}}},
        {"/scoot/live/scenes/*/flinch/force", "ff", {{.f = 9}, {.f = 0.1f}}},
        {"/scoot/trigger/t", ""},
        {"/scoot/nodes/max", "i", {{.i = 1}}},
        {"/scoot/stage/width", "s", {{.s = "99"}}},
        {"/scoot/sources/maps/coast", "f", {{.f = 1}}},
        {"/scoot/scenes/a/flinch/force", "f", {{.f = 9}}},
        {"/scoot/remove", "s", {{.s = "/scoot/sources/maps"}}},
        {"/scoot/add",
         "sssss",
         {{.s = "/scoot/zones"}, {.s = "name"}, {.s = "z"}, {.s = "points"}, {.s = "0,0 9,0 9,9"}}},
    };
    static const char blob[] = "<blobs><blob id='1' x='0.5' y='0.5'/><blob x='0.1' y='0.2'/></blobs>";
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        struct packets packets = {.host = 1};
        struct packet_writer writer = {i % 2 ? PACKET_XML : PACKET_OSC, add_packet, &packets};
        add_packet(&packets, PACKET_XML, (const uint8_t *)blob, sizeof blob - 1);
        packets.host = strstr(messages[i].address, "/scoot") ? 0 : 1;
        packet_write(&writer, messages[i].address, messages[i].types, messages[i].values);
        packet_flush(&writer);
        packet_writer_free(&writer);
        save_packets(&packets);
    }
}

/* Points that no voice has. */
void seed_bodies(void)
{
    static const char *const heads[][2] = {{"/mediapipe/pose", "i"}, {"/TSPS/personUpdated/", "iii"}};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        char types[3 + 4 * 33 + 1] = "";
        union osc_value values[sizeof types];
        size_t lead = strlen(heads[i][1]);
        for (size_t j = 0; j < lead + (i ? 17 + 8 : 4 * 33); j++) {
            types[j] = j < lead ? 'i' : 'f';
            values[j] =
                j < lead ? (union osc_value){.i = 1} : (union osc_value){.f = 0.5f + (float)(j % 7) / 20};
        }
        struct packets packets = {0};
        struct packet_writer writer = {PACKET_OSC, add_packet, &packets};
        packet_write(&writer, heads[i][0], types, values);
        packet_flush(&writer);
        packet_writer_free(&writer);
        save_packets(&packets);
    }
}
