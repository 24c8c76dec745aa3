/* Cuts a tracker's byte stream into packets, however the bytes were divided on the way.
 *
 * The first bytes tell the framing: OSC behind a length, OSC in SLIP, or XML. Whatever is
 * broken or too large is reported once and skipped, and the next good packet is found. Memory is bounded by
 * the packet limits. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/wire/packet.h"
#include "proto/wire/xml_scanner.h"

enum framing { FRAMING_UNKNOWN, FRAMING_LENGTH, FRAMING_SLIP, FRAMING_XML };

/* Set the first four fields and zero the rest. */
struct framer {
    enum packet_format expected; /* what bytes that look like neither format are taken to be */
    packet_handler *on_packet;
    void (*on_fault)(void *context, const struct fault *fault);
    void *context;

    enum framing framing;
    struct buffer packet;
    int64_t started_us; /* when the unfinished packet began */
    bool discarding;    /* its fault has been reported */
    size_t bytes_to_skip;
    bool escaped;
    struct xml_scanner scanner;
};

void framer_feed(struct framer *framer, const uint8_t *data, size_t size, int64_t now_us);
/* In place of framer_feed(), for a transport that itself says where each OSC packet ends. */
void framer_feed_piece(struct framer *framer, const uint8_t *data, size_t size, bool is_last);
/* The stream has ended: an unfinished packet is reported as cut. */
void framer_finish(struct framer *framer);
void framer_free(struct framer *framer);

/* Uses an unused framer for one whole datagram, and frees it. That is one OSC packet, or any number of XML or
 * JSON documents. */
void framer_datagram(struct framer *framer, const uint8_t *data, size_t size);
