/* Bytes in, frames out. Messages wait here, still encoded, until it is time to show them. A zeroed playback
 * is ready. */
#pragma once

#include "proto/stream/decoder.h"
#include "render/player/timing.h"

struct playback {
    struct decoder decoder;
    struct timing timing;
    bool is_live;  /* frames arrive as they are made, so each tells the time */
    bool is_relay; /* it is only ever drained */
    size_t frames_waiting;

    struct buffer inbox;
    size_t taken, scanned; /* how much of the inbox has been decoded, and how much is whole messages */
    bool has_begun;
};

bool playback_receive(struct playback *playback, const void *data, size_t size, int64_t now_us,
                      struct error *error);

/* Decodes the next frame, which must be waiting. */
bool playback_next(struct playback *playback, struct error *error);

/* Takes the whole messages that are waiting, without decoding them. They are valid until the next arrival. */
struct reader playback_drain(struct playback *playback);

/* Whether a waiting frame is needed to draw this moment. */
bool playback_is_due(const struct playback *playback, double tick);

/* Whether part of a message has arrived, and not the rest. */
bool playback_is_cut(const struct playback *playback);

/* Forgets the stream, and keeps its assets. */
void playback_reset(struct playback *playback);
void playback_free(struct playback *playback);
