/* Turns frames into stream messages, once, for any number of receivers.
 *
 *     encoder_advance(encoder, frame);
 *     for each receiver that has room:
 *         encoder_send(encoder, &receiver->peer, write_chunk, receiver);
 *
 * A receiver that had the frame before gets the change. Any other gets what it lacks and a key frame, so a
 * slow one is simply not sent to for a while. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/stream/frame.h"

/* One message, shared by all the writes that carry it. */
struct chunk {
    struct buffer bytes;
    int holders;
};

struct chunk *chunk_hold(struct chunk *chunk);
/* Takes NULL. */
void chunk_release(struct chunk *chunk);

/* What one receiver has been sent. Zero it for a new one. */
struct peer {
    uint64_t frame_serial, screens_serial;
    struct holdings {
        uint64_t ids[FRAME_MAX_SHEETS * (1 + SHEET_MAX_IMAGES)]; /* of sheets and images */
        size_t count;
    } holdings;
};

struct encoder *encoder_create(void);
void encoder_destroy(struct encoder *encoder);

/* The frame's sheets must stay as they are until its last encoder_send(). Returns false if the frame does not
 * follow the one before, in which case its points have no velocity. */
bool encoder_advance(struct encoder *encoder, const struct frame *frame);

/* Calls `write` for each message that brings the peer up to the latest frame, which comes last. A chunk is
 * valid during the call; hold it to keep it. */
void encoder_send(struct encoder *encoder, struct peer *peer,
                  void (*write)(void *context, struct chunk *chunk), void *context);
