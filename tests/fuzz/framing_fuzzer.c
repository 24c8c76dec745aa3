/* A tracker's bytes as a stream and as a datagram, on both ports. How a stream is divided must change
 * nothing. */
#include "proto/base/random.h"
#include "proto/wire/browser.h"
#include "proto/wire/framer.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

struct listener {
    struct packet packet;
    uint64_t hash; /* of all that was heard */
};

static void on_fault(void *context, const struct fault *fault)
{
    struct listener *listener = context;
    assert(fault->kind < FAULT_KIND_COUNT && fault->cause.text[0]);
    listener->hash = hash_u64(listener->hash, fault->kind);
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return text ? hash_bytes(hash, text, strlen(text)) : hash;
}

static void on_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct listener *listener = context;
    struct packet *packet = &listener->packet;
    struct fault fault;
    uint8_t *copy = fuzz_exact_copy(data, size);
    if (!packet_decode(packet, format, copy, size, &fault)) {
        assert(packet->count == 0);
        on_fault(listener, &fault);
    }
    for (size_t i = 0; i < packet->count; i++) {
        const struct message *message = &packet->messages[i];
        listener->hash = hash_text(listener->hash, message->address);
        for (size_t j = 0; j < message->count; j++)
            listener->hash =
                hash_text(hash_text(listener->hash, message->arguments[j].name), message->arguments[j].text);
    }
    free(copy);
}

static uint64_t hear(enum packet_format port, struct reader in, size_t piece_bytes, int64_t pause_us)
{
    struct listener listener = {0};
    struct framer framer = {port, on_packet, on_fault, &listener};
    for (int64_t now_us = 0; in.left > 0; now_us += pause_us) {
        size_t size = in.left < piece_bytes ? in.left : piece_bytes;
        framer_feed(&framer, reader_bytes(&in, size), size, now_us);
    }
    framer_finish(&framer);
    framer_free(&framer);
    packet_free(&listener.packet);
    return listener.hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct reader in = reader_over(data, size);
    uint8_t choice = reader_u8(&in);
    enum packet_format port = choice & 1 ? PACKET_XML : PACKET_OSC;
    size_t piece_bytes = 1 + choice / 2U;
    uint64_t whole = hear(port, in, SIZE_MAX, 0);
    uint64_t divided = hear(port, in, piece_bytes, 0);
    assert(whole == divided);
    hear(port, in, piece_bytes, 2 * US_PER_SECOND);

    browser_protocol_of(in.at, in.left);
    struct listener listener = {0};
    framer_datagram(&(struct framer){port, on_packet, on_fault, &listener}, in.at, in.left);
    packet_free(&listener.packet);
    return 0;
}
