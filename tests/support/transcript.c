#include "tests/support/transcript.h"

#include "proto/base/memory.h"

#include <stdlib.h>
#include <string.h>

static struct buffer latest;

static void transcribe_fault(void *text, const struct fault *fault)
{
    buffer_printf(text, "!%s;", fault_name(fault->kind));
}

static void transcribe_argument(struct buffer *text, const struct argument *argument)
{
    buffer_printf(text, " %s%s", argument->name ? argument->name : "", argument->name ? "=" : "");
    if (argument->is_number)
        buffer_printf(text, "%.7g", argument->number);
    else if (argument->text)
        buffer_printf(text, "\"%s\"", argument->text);
    else
        buffer_printf(text, "nil");
}

void transcribe_packet(void *text, enum packet_format format, const uint8_t *data, size_t size)
{
    /* A copy of the exact size, so that the sanitizer sees a read past its end. */
    uint8_t *copy = memcpy(memory_zeroed(size, 1), data, size);
    struct packet packet = {0};
    struct fault fault;
    if (!packet_decode(&packet, format, copy, size, &fault))
        transcribe_fault(text, &fault);
    for (size_t i = 0; i < packet.count; i++) {
        buffer_printf(text, "%s", packet.messages[i].address);
        for (size_t j = 0; j < packet.messages[i].count; j++)
            transcribe_argument(text, &packet.messages[i].arguments[j]);
        buffer_u8(text, ';');
    }
    packet_free(&packet);
    free(copy);
}

struct framer transcribing_framer(enum packet_format expected, struct buffer *text)
{
    return (struct framer){expected, transcribe_packet, transcribe_fault, text};
}

const char *transcript_of_packet(enum packet_format format, const void *data, size_t size)
{
    latest.size = 0;
    transcribe_packet(&latest, format, data, size);
    return buffer_text(&latest);
}

const char *transcript_of_stream(enum packet_format expected, const void *data, size_t size,
                                 size_t piece_size)
{
    latest.size = 0;
    struct framer framer = transcribing_framer(expected, &latest);
    for (size_t at = 0; at < size; at += piece_size)
        framer_feed(&framer, (const uint8_t *)data + at, size - at < piece_size ? size - at : piece_size, 0);
    framer_finish(&framer);
    framer_free(&framer);
    return buffer_text(&latest);
}
