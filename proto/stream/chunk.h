/* One message, shared by all the writes that carry it. */
#pragma once

#include "proto/stream/envelope.h"

struct chunk {
    struct buffer bytes;
    int holders;
};

/* The caller holds it, writes the body into its bytes, and ends it. */
struct chunk *chunk_begin(enum stream_type type);
struct chunk *chunk_end(struct chunk *chunk);

struct chunk *chunk_hold(struct chunk *chunk);
/* Takes NULL. */
void chunk_release(struct chunk *chunk);

/* Where messages go. A chunk is valid during the call; hold it to keep it. */
struct sink {
    void (*write)(void *context, struct chunk *chunk);
    void *context;
};

/* Ends a chunk that is for one receiver alone, writes it, and lets go of it. */
void chunk_send(struct chunk *chunk, struct sink sink);
