#include "proto/wire/osc.h"

#include "proto/base/bytes.h"
#include "proto/limits.h"

#include <ctype.h>
#include <string.h>

static const char BUNDLE_MARK[8] = "#bundle";

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

static const char *read_string(struct reader *in)
{
    size_t length = in->left ? strnlen((const char *)in->at, in->left) : 0;
    return (const char *)reader_bytes(in, padded(length + 1));
}

static struct argument number(double value)
{
    return (struct argument){.is_number = true, .number = value};
}

/* Returns false for a tag whose size is unknown. */
static bool read_argument(struct reader *in, char tag, struct argument *argument)
{
    switch (tag) {
    case 'i':
        *argument = number((int32_t)reader_u32(in));
        return true;
    case 'f':
        *argument = number((double)reader_f32(in));
        return true;
    case 'h':
    case 't':
        *argument = number((double)(int64_t)reader_u64(in));
        return true;
    case 'd':
        *argument = number(reader_f64(in));
        return true;
    case 'T':
    case 'F':
        *argument = number(tag == 'T');
        return true;
    case 'c':
    case 'r':
    case 'm':
        *argument = number(reader_u32(in));
        return true;
    case 's':
    case 'S':
        argument->text = read_string(in);
        return true;
    case 'b': {
        size_t size = reader_u32(in);
        reader_bytes(in, size > in->left ? size : padded(size));
        return true;
    }
    default:
        return tag == 'N' || tag == 'I';
    }
}

/* Some trackers leave out the leading slash. */
static bool is_address(const char *text)
{
    if (text[0] != '/' && !isalpha((unsigned char)text[0]))
        return false;
    for (; *text; text++)
        if ((unsigned char)*text < ' ')
            return false;
    return true;
}

struct decoding {
    struct packet *packet;
    struct fault *fault;
    bool has_dropped; /* a message, for the cause that the fault gives */
};

static bool decode_message(struct decoding *decoding, struct reader in)
{
    struct packet *packet = decoding->packet;
    struct fault *fault = decoding->fault;
    const char *address = read_string(&in);
    if (!address || !is_address(address))
        return fault_set(fault, FAULT_MALFORMED_OSC, "the packet does not start with an OSC address");
    packet_add_message(packet, address);
    if (in.left == 0)
        return true;
    if (in.at[0] != ',')
        return fault_set(fault, FAULT_MALFORMED_OSC, "%.80s has arguments but no type tags", address);

    const char *tags = read_string(&in);
    for (size_t i = 1; !in.failed && tags[i]; i++) {
        if (tags[i] == '[' || tags[i] == ']')
            continue;
        struct argument argument = {0};
        if (!read_argument(&in, tags[i], &argument)) {
            fault_set(fault, FAULT_MALFORMED_OSC, "%.80s has the unknown type tag '%c'", address, tags[i]);
            packet_drop_message(packet);
            decoding->has_dropped = true;
            return true;
        }
        packet_add_argument(packet, argument);
    }
    if (in.failed)
        return fault_set(fault, FAULT_CUT, "%.80s ends before its arguments do", address);
    return true;
}

static bool is_bundle(struct reader in)
{
    return in.left >= sizeof BUNDLE_MARK && memcmp(in.at, BUNDLE_MARK, sizeof BUNDLE_MARK) == 0;
}

static bool decode_element(struct decoding *decoding, struct reader in, int depth)
{
    struct fault *fault = decoding->fault;
    if (!is_bundle(in))
        return decode_message(decoding, in);
    if (depth == MAX_BUNDLE_DEPTH)
        return fault_set(fault, FAULT_TOO_DEEP, "bundles nest deeper than the limit of %d", MAX_BUNDLE_DEPTH);

    reader_bytes(&in, sizeof BUNDLE_MARK + sizeof(uint64_t));
    while (!in.failed && in.left > 0) {
        uint32_t size = reader_u32(&in);
        /* python-osc accepts a last bundle whose size counts itself. One that was cut still fails inside. */
        if (size == in.left + sizeof size && is_bundle(in))
            size = (uint32_t)in.left;
        const uint8_t *element = reader_bytes(&in, size);
        if (element && (size == 0 || size % 4 != 0))
            return fault_set(fault, FAULT_MALFORMED_OSC, "a bundle holds an element of %u bytes", size);
        if (element && !decode_element(decoding, reader_over(element, size), depth + 1))
            return false;
    }
    if (in.failed)
        return fault_set(fault, FAULT_CUT, "a bundle ends before its contents do");
    return true;
}

bool osc_decode(struct packet *packet, const uint8_t *data, size_t size, struct fault *fault)
{
    if (size > MAX_PACKET_BYTES)
        return fault_set(fault, FAULT_TOO_LARGE, "an OSC packet is larger than the limit of 64 KiB");
    /* OSC has a message with an unknown tag discarded. If that leaves nothing, the cause is worth telling. */
    struct decoding decoding = {packet, fault};
    return decode_element(&decoding, reader_over(data, size), 0) &&
           !(decoding.has_dropped && packet->count == 0);
}
