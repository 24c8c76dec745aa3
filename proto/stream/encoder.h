/* Turns frames into stream messages, once, for any number of receivers.
 *
 *     encoder_advance(encoder, frame);
 *     for each receiver that has room:
 *         encoder_send(encoder, &receiver->peer, sink);
 *         encoder_send_assets(encoder, &receiver->peer, spare_bytes, sink);
 *
 * A receiver that had the frame before gets the change. Any other gets what it lacks and a key frame, so a
 * slow one is simply not sent to for a while. */
#pragma once

#include "proto/stream/ability.h"
#include "proto/stream/supply.h"

/* What one receiver can do, and has been sent. Zero it for a new one. */
struct peer {
    unsigned abilities;
    bool is_greeted;
    uint64_t frame_serial, screens_serial;
    struct {
        uint64_t frame_serial, screens_serial, stamp;
    } masks; /* when it was last sent the screens whole, and with which */
    struct holdings {
        struct {
            uint64_t id, lineage;
        } sheets[FRAME_MAX_SHEETS];
        uint64_t image_ids[FRAME_MAX_SHEETS * SHEET_MAX_IMAGES]; /* those that were sent whole */
        size_t image_count;
    } holdings;
    struct supply supply;
};

struct encoder *encoder_create(void);
void encoder_destroy(struct encoder *encoder);

/* What the frame points to must stay as it is until it has last been sent. Returns false if the frame does
 * not follow the one before, in which case its points have no velocity. */
bool encoder_advance(struct encoder *encoder, const struct frame *frame);

/* A peer that takes films, but nothing ahead, wants every frame whole. This sends it up to so many bytes of
 * those that the latest shows, and returns whether it is ready for that. Any other peer always is. */
bool encoder_send_films(struct encoder *encoder, struct peer *peer, size_t allowance, struct sink sink);
/* Writes each message that brings the peer up to the latest frame, which comes last. */
void encoder_send(struct encoder *encoder, struct peer *peer, struct sink sink);
/* After that: up to so many bytes of the assets that it lacks, if it takes them ahead. Returns how many. */
size_t encoder_send_assets(struct encoder *encoder, struct peer *peer, size_t allowance, struct sink sink);
