#include "proto/stream/chunk.h"

#include "proto/base/memory.h"

#include <stdlib.h>

struct chunk *chunk_begin(enum stream_type type)
{
    struct chunk *chunk = chunk_hold(memory_zeroed(1, sizeof *chunk));
    envelope_begin(&chunk->bytes, type);
    return chunk;
}

struct chunk *chunk_end(struct chunk *chunk)
{
    envelope_end(&chunk->bytes, ENVELOPE_BYTES);
    return chunk;
}

struct chunk *chunk_hold(struct chunk *chunk)
{
    chunk->holders++;
    return chunk;
}

void chunk_release(struct chunk *chunk)
{
    if (!chunk || --chunk->holders > 0)
        return;
    buffer_free(&chunk->bytes);
    free(chunk);
}

void chunk_send(struct chunk *chunk, struct sink sink)
{
    sink.write(sink.context, chunk_end(chunk));
    chunk_release(chunk);
}
