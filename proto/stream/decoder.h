/* Rebuilds the server's latest frame from its messages. A zeroed decoder awaits the start of a stream, and
 * owns all that it points to. After a failure it can only be reset. */
#pragma once

#include "proto/base/error.h"
#include "proto/stream/envelope.h"
#include "proto/stream/sheet.h"

struct decoder {
    /* The latest frame, once `frames` is not 0. Its `nodes` are the motion below, and its sheets `shown`. */
    struct frame frame;
    uint64_t frames;
    struct motion nodes;
    struct held_sheet *shown[FRAME_MAX_SHEETS];

    uint64_t screen_changes;
    struct arena screens_arena;

    bool greeted;
    struct held_sheet *sheets[2 * FRAME_MAX_SHEETS];
    size_t sheet_count;
    struct image images[2 * FRAME_MAX_SHEETS * SHEET_MAX_IMAGES];
    size_t image_count;
    struct arena arena;
};

bool decoder_take(struct decoder *decoder, struct envelope envelope, struct error *error);
void decoder_reset(struct decoder *decoder);

/* NULL if the stream has not defined it. */
const struct image *decoder_image(const struct decoder *decoder, uint64_t id);

/* The tick of a STREAM_FRAME message, without decoding it. */
int64_t decoder_peek_tick(struct envelope frame);
