#include "tools/feed/voice.h"

#include "proto/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Room for one more message and the end of a frame. An XML datagram need only stay under the packet limit. */
enum { OSC_FLUSH_BYTES = PACKET_MTU_BYTES - 100, XML_FLUSH_BYTES = 48 << 10 };

struct voice_kind {
    const char *name;
    enum packet_format format;
    void (*say)(struct voice *voice, const struct positions *positions);
};

static bool is_full(const struct voice *voice)
{
    return voice->writer.packet.size >
           (voice->writer.format == PACKET_XML ? XML_FLUSH_BYTES : OSC_FLUSH_BYTES);
}

static void say_nodes(struct voice *voice, const struct positions *positions)
{
    for (const struct position *p = positions->items; p < positions->items + positions->count; p++) {
        packet_write(&voice->writer, "/scoot/node", "iff",
                     (union osc_value[]){{.i = p->id}, {.f = p->at.x}, {.f = p->at.y}});
        if (is_full(voice))
            packet_flush(&voice->writer);
    }
    if (positions->count == 0)
        packet_write(&voice->writer, "/scoot/nodes", "", NULL);
}

static void say_frame(struct voice *voice, const struct positions *positions)
{
    struct buffer *text = &voice->writer.packet;
    size_t i = 0;
    do {
        buffer_printf(text, "<frame>");
        for (; i < positions->count && !is_full(voice); i++)
            buffer_printf(text, "<node id=\"%d\" x=\"%.9g\" y=\"%.9g\"/>", positions->items[i].id,
                          (double)positions->items[i].at.x, (double)positions->items[i].at.y);
        buffer_printf(text, "</frame>");
        voice->writer.emit(voice->writer.context, PACKET_XML, text->data, text->size);
        text->size = 0;
    } while (i < positions->count);
}

static void write_alive(struct voice *voice, const struct positions *positions)
{
    char *types = memset(memory_zeroed(positions->count + 2, 1), 'i', positions->count + 1);
    union osc_value *values = memory_zeroed(positions->count + 1, sizeof *values);
    types[0] = 's';
    values[0].s = "alive";
    for (size_t i = 0; i < positions->count; i++)
        values[i + 1].i = positions->items[i].id;
    packet_write(&voice->writer, "/tuio/2Dcur", types, values);
    free(types);
    free(values);
}

/* As the reference server does it: every part of a long frame has the whole `alive` and the same `fseq`. */
static void say_tuio(struct voice *voice, const struct positions *positions)
{
    const size_t min_sets_in_part = 8;
    size_t i = 0;
    do {
        write_alive(voice, positions);
        for (size_t first = i; i < positions->count && (!is_full(voice) || i < first + min_sets_in_part);
             i++) {
            struct position p = positions->items[i];
            packet_write(&voice->writer, "/tuio/2Dcur", "sifffff",
                         (union osc_value[7]){{.s = "set"}, {.i = p.id}, {.f = p.at.x}, {.f = p.at.y}});
        }
        packet_write(&voice->writer, "/tuio/2Dcur", "si",
                     (union osc_value[]){{.s = "fseq"}, {.i = voice->frame}});
        packet_flush(&voice->writer);
    } while (i < positions->count);
}

/* The slot that has this id, or with NULL the first that is free. EYESWEB_SLOTS if there is none. */
static size_t find_slot(const struct voice *voice, const int32_t *id)
{
    size_t slot = 0;
    while (slot < EYESWEB_SLOTS && !(id ? voice->slots[slot].is_taken && voice->slots[slot].position.id == *id
                                        : !voice->slots[slot].is_taken))
        slot++;
    return slot;
}

/* A slot that has been lost keeps its last value. */
static void say_eyesweb(struct voice *voice, const struct positions *positions)
{
    bool is_seen[EYESWEB_SLOTS] = {0};
    for (const struct position *p = positions->items; p < positions->items + positions->count; p++) {
        size_t slot = find_slot(voice, &p->id);
        if (slot == EYESWEB_SLOTS && (slot = find_slot(voice, NULL)) == EYESWEB_SLOTS)
            continue;
        voice->slots[slot].is_taken = is_seen[slot] = true;
        voice->slots[slot].position = *p;
    }
    char types[2 * EYESWEB_SLOTS + 1] = {0};
    union osc_value values[2 * EYESWEB_SLOTS];
    for (size_t slot = 0; slot < EYESWEB_SLOTS; slot++) {
        voice->slots[slot].is_taken = is_seen[slot];
        types[2 * slot] = types[2 * slot + 1] = 'f';
        values[2 * slot].f = voice->slots[slot].position.at.x;
        values[2 * slot + 1].f = voice->slots[slot].position.at.y;
    }
    packet_write(&voice->writer, "/scoot/nodes", types, values);
}

static const struct voice_kind KINDS[] = {
    {"tuio", PACKET_OSC, say_tuio},   {"osc", PACKET_OSC, say_nodes},       {"xml", PACKET_XML, say_frame},
    {"flosc", PACKET_XML, say_nodes}, {"eyesweb", PACKET_OSC, say_eyesweb},
};

bool voice_init(struct voice *voice, const char *name, packet_handler *emit, void *context,
                struct error *error)
{
    struct suggestion suggestion = {.wrong = name};
    for (const struct voice_kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        suggestion_offer(&suggestion, kind->name);
        if (strcmp(kind->name, name) == 0) {
            *voice = (struct voice){.kind = kind, .writer = {kind->format, emit, context}};
            return true;
        }
    }
    return error_set(error, "--as takes " VOICE_NAMES ", not \"%s\"; the nearest is \"%s\"", name,
                     suggestion.nearest);
}

void voice_free(struct voice *voice)
{
    packet_writer_free(&voice->writer);
}

void voice_say(struct voice *voice, const struct positions *positions)
{
    voice->frame = voice->frame % INT32_MAX + 1;
    voice->kind->say(voice, positions);
    packet_flush(&voice->writer);
}
