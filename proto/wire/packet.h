/* The one form that every wire format decodes to, so that a tracker's dialect is written once.
 *
 * A packet is a flat list of messages. An OSC bundle or a flosc document gives the messages inside it. Any
 * other XML gives one message for each element: its name is the address, and its attributes are named
 * arguments. JSON gives one for each member of the root, or for each object in a member that is an array; and
 * likewise, at any depth, for the members that are objects or arrays.
 *
 * A zeroed packet is ready, and is meant to be reused: it keeps its memory. What it holds is valid until the
 * next decode, and may point into the bytes that were decoded. */
#pragma once

#include "proto/wire/fault.h"

#include <stddef.h>
#include <stdint.h>

enum packet_format { PACKET_OSC, PACKET_XML, PACKET_JSON };

/* Takes one packet, still encoded. The bytes are valid during the call. */
typedef void packet_handler(void *context, enum packet_format format, const uint8_t *data, size_t size);

struct argument {
    const char *name; /* NULL unless it was an attribute */
    const char *text; /* NULL unless it came as text */
    double number;
    bool is_number; /* an attribute can be both text and a number; a blob or a nil is neither */
};

struct message {
    const char *address;
    const struct argument *arguments;
    size_t count;
};

struct packet {
    struct message *messages;
    size_t count;

    size_t message_capacity;
    struct argument *arguments;
    size_t argument_count, argument_capacity;
    char *text;
    size_t text_size, text_capacity;
};

/* All or nothing: after a fault the packet is empty. */
bool packet_decode(struct packet *packet, enum packet_format format, const uint8_t *data, size_t size,
                   struct fault *fault);
void packet_free(struct packet *packet);

/* For decoders. An argument belongs to the message added last. */
void packet_add_message(struct packet *packet, const char *address);
void packet_drop_message(struct packet *packet);
void packet_add_argument(struct packet *packet, struct argument argument);
/* Keeps a copy of text that is about to disappear. NULL if it is more than the input could have held. */
const char *packet_keep_text(struct packet *packet, const char *text, size_t length);

/* The argument that was the attribute `name`, or NULL. */
const struct argument *message_find(const struct message *message, const char *name);
