/* Packets as text, so that a test can state what it expects in a line:
 *
 *     /node 3 0.25 "text" nil;  frame;  node id=3;  !cut;
 *
 * Each message and each fault ends with a semicolon. Numbers have 7 digits, as many as a float is sure of. */
#pragma once

#include "proto/wire/framer.h"

/* A string literal that may hold NULs, as two arguments. */
#define BYTES(literal) (literal), sizeof(literal) - 1

/* A packet_handler. Its context is the buffer that takes the text. */
void transcribe_packet(void *text, enum packet_format format, const uint8_t *data, size_t size);
/* A framer that writes its packets and faults to `text`. */
struct framer transcribing_framer(enum packet_format expected, struct buffer *text);

/* Both results are valid until the next call of either. A stream arrives in pieces, and then ends. */
const char *transcript_of_packet(enum packet_format format, const void *data, size_t size);
const char *transcript_of_stream(enum packet_format expected, const void *data, size_t size,
                                 size_t piece_size);
