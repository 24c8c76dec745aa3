#include "proto/wire/packet.h"

#include "proto/base/memory.h"
#include "proto/limits.h"
#include "proto/wire/json_packet.h"
#include "proto/wire/osc.h"
#include "proto/wire/xml_packet.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A byte of a legacy encoding takes at most three in UTF-8. */
enum { MAX_TEXT_GROWTH = 3 };

static void packet_clear(struct packet *packet)
{
    packet->count = packet->argument_count = packet->text_size = 0;
}

void packet_add_message(struct packet *packet, const char *address)
{
    if (packet->count == packet->message_capacity)
        packet->messages = memory_reserve(packet->messages, &packet->message_capacity, packet->count + 1,
                                          sizeof *packet->messages);
    packet->messages[packet->count++] = (struct message){.address = address};
}

void packet_drop_message(struct packet *packet)
{
    packet->argument_count -= packet->messages[--packet->count].count;
}

void packet_add_argument(struct packet *packet, struct argument argument)
{
    assert(packet->count > 0);
    if (packet->argument_count == packet->argument_capacity)
        packet->arguments = memory_reserve(packet->arguments, &packet->argument_capacity,
                                           packet->argument_count + 1, sizeof argument);
    packet->arguments[packet->argument_count++] = argument;
    packet->messages[packet->count - 1].count++;
}

const char *packet_keep_text(struct packet *packet, const char *text, size_t length)
{
    if (length >= packet->text_capacity - packet->text_size)
        return NULL;
    char *copy = memcpy(packet->text + packet->text_size, text, length);
    copy[length] = '\0';
    packet->text_size += length + 1;
    return copy;
}

/* Done last, because the arguments move while they grow. */
static void link_arguments(struct packet *packet)
{
    size_t first = 0;
    for (size_t i = 0; i < packet->count; i++) {
        struct message *message = &packet->messages[i];
        message->arguments = message->count ? packet->arguments + first : NULL;
        first += message->count;
    }
}

static bool decode(struct packet *packet, enum packet_format format, const uint8_t *data, size_t size,
                   struct fault *fault)
{
    if (format == PACKET_OSC)
        return osc_decode(packet, data, size, fault);
    if (size > MAX_XML_BYTES)
        return fault_set(fault, FAULT_TOO_LARGE, "the document is larger than the limit of 1 MiB");
    packet->text = memory_reserve(packet->text, &packet->text_capacity, MAX_TEXT_GROWTH * size, 1);
    return (format == PACKET_XML ? xml_packet_decode : json_packet_decode)(packet, data, size, fault);
}

bool packet_decode(struct packet *packet, enum packet_format format, const uint8_t *data, size_t size,
                   struct fault *fault)
{
    packet_clear(packet);
    if (!decode(packet, format, data, size, fault)) {
        packet->count = 0;
        return false;
    }
    link_arguments(packet);
    return true;
}

void packet_free(struct packet *packet)
{
    free(packet->messages);
    free(packet->arguments);
    free(packet->text);
    *packet = (struct packet){0};
}

const struct argument *message_find(const struct message *message, const char *name)
{
    for (size_t i = 0; i < message->count; i++)
        if (message->arguments[i].name && strcmp(message->arguments[i].name, name) == 0)
            return &message->arguments[i];
    return NULL;
}
