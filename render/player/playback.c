#include "render/player/playback.h"

#include <assert.h>

static struct reader inbox_from(const struct playback *playback, size_t offset)
{
    return reader_over(playback->inbox.data + offset, playback->inbox.size - offset);
}

/* Up to and with the next frame, or else all that is whole. */
static bool take_messages(struct playback *playback, struct error *error)
{
    struct reader in =
        reader_over(playback->inbox.data + playback->taken, playback->scanned - playback->taken);
    struct envelope envelope = {0};
    while (envelope.type != STREAM_FRAME && envelope_read(&in, &envelope))
        if (!decoder_take(&playback->decoder, envelope, error))
            return false;
    playback->taken = playback->scanned - in.left;
    return true;
}

bool playback_receive(struct playback *playback, const void *data, size_t size, int64_t now_us,
                      struct error *error)
{
    buffer_drop_front(&playback->inbox, playback->taken);
    playback->scanned -= playback->taken;
    playback->taken = 0;
    buffer_bytes(&playback->inbox, data, size);

    while (playback->inbox.size - playback->scanned >= ENVELOPE_BYTES) {
        struct reader in = inbox_from(playback, playback->scanned);
        struct envelope envelope;
        bool is_whole = envelope_read(&in, &envelope);
        if (!envelope_check(&envelope, !playback->has_begun, error))
            return false;
        if (!is_whole)
            break;
        playback->has_begun = true;
        playback->scanned = playback->inbox.size - in.left;
        /* A whole film may come between two frames. */
        if (envelope.type == STREAM_PART && playback->frames_waiting == 0 && !playback->is_relay &&
            !take_messages(playback, error))
            return false;
        if (envelope.type != STREAM_FRAME)
            continue;
        playback->frames_waiting++;
        if (playback->is_live || !playback->timing.has_sample)
            timing_note_arrival(&playback->timing, decoder_peek_tick(envelope), now_us);
    }
    return true;
}

bool playback_next(struct playback *playback, struct error *error)
{
    assert(playback->frames_waiting > 0);
    playback->frames_waiting--;
    return take_messages(playback, error);
}

struct reader playback_drain(struct playback *playback)
{
    struct reader whole =
        reader_over(playback->inbox.data + playback->taken, playback->scanned - playback->taken);
    playback->taken = playback->scanned;
    playback->frames_waiting = 0;
    return whole;
}

bool playback_is_due(const struct playback *playback, double tick)
{
    return playback->frames_waiting > 0 &&
           (playback->decoder.frames == 0 || (double)playback->decoder.frame.tick < tick);
}

bool playback_is_cut(const struct playback *playback)
{
    return playback->scanned < playback->inbox.size;
}

void playback_reset(struct playback *playback)
{
    decoder_reset(&playback->decoder);
    buffer_free(&playback->inbox);
    playback->timing = (struct timing){0};
    playback->frames_waiting = playback->taken = playback->scanned = 0;
    playback->has_begun = false;
}

void playback_free(struct playback *playback)
{
    playback_reset(playback);
    decoder_free(&playback->decoder);
}
