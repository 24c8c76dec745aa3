#include "proto/stream/envelope.h"

#include "proto/limits.h"

bool envelope_read(struct reader *in, struct envelope *envelope)
{
    struct reader rest = *in;
    envelope->type = reader_u32(&rest);
    envelope->length = reader_u32(&rest);
    const uint8_t *body = reader_bytes(&rest, envelope->length);
    if (rest.failed)
        return false;
    envelope->body = reader_over(body, envelope->length);
    *in = rest;
    return true;
}

bool envelope_check(const struct envelope *envelope, bool is_first, struct error *error)
{
    if (is_first && envelope->type == STREAM_REFUSAL)
        return error_set(error, "the daemon already has its limit of %d renderers", MAX_RENDERERS);
    if (is_first && envelope->type != STREAM_HELLO)
        return error_set(error, "this is not a Scoot frame stream");
    if (envelope->length > STREAM_MAX_BODY_BYTES)
        return error_set(error, "a message in the stream is larger than the limit of 1 GiB");
    return true;
}

size_t envelope_begin(struct buffer *out, uint32_t type)
{
    buffer_u32(out, type);
    buffer_u32(out, 0);
    return out->size;
}

void envelope_end(struct buffer *out, size_t mark)
{
    store_u32(out->data + mark - sizeof(uint32_t), (uint32_t)(out->size - mark));
}
