/* Rebuilds the server's latest frame from its messages. A zeroed decoder awaits the start of a stream, and
 * owns all that it points to. After a failure it can only be reset. */
#pragma once

#include "proto/base/error.h"
#include "proto/stream/envelope.h"
#include "proto/stream/sheet.h"
#include "proto/stream/stock.h"

enum { MAX_FRAME_EVENTS = 256 };

struct decoder {
    /* The latest frame, once `frames` is not 0. Its `nodes` are the motion below, its sheets are `shown`, and
     * a mask has only its id. */
    struct frame frame;
    uint64_t frames;
    struct motion nodes;
    struct held_sheet *shown[FRAME_MAX_SHEETS];

    struct stock stock;
    bool is_peeked_at; /* the server has asked for a small picture. Whoever sends one clears this */

    bool is_audible; /* the server has chosen this renderer to play the sound */

    char sound_device[UINT8_MAX + 1];
    struct arena screens_arena;
    struct event events[MAX_FRAME_EVENTS];
    char subjects[MAX_FRAME_EVENTS][UINT8_MAX + 1];

    bool greeted;
    struct held_sheet *sheets[2 * FRAME_MAX_SHEETS];
    size_t sheet_count;
    uint64_t sheets_taken;
    struct arena arena;
};

bool decoder_take(struct decoder *decoder, struct envelope envelope, struct error *error);
/* Awaits the start of a stream again, and keeps the assets that are whole. */
void decoder_reset(struct decoder *decoder);
void decoder_free(struct decoder *decoder);

/* The tick of a STREAM_FRAME message, without decoding it. */
int64_t decoder_peek_tick(struct envelope frame);
