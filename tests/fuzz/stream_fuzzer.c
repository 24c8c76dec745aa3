/* A frame stream, in pieces, through the renderer's playback and onto a tiny canvas; and the same bytes as a
 * renderer's replies. */
#include "proto/stream/reply.h"
#include "render/cpu/cpu.h"
#include "render/player/composer.h"
#include "render/player/playback.h"
#include "tests/fuzz/fuzz.h"

/* A few bytes may declare millions of points, which is allowed but slow to draw. */
enum { PIECE_BYTES = 500, MAX_FRAMES = 6, MAX_POINTS = 5000 };

static bool is_small(const struct frame *frame)
{
    size_t points = 0;
    for (size_t i = 0; i < frame->sheet_count; i++)
        for (size_t j = 0; j < frame->sheets[i]->batch_count; j++)
            points += frame->sheets[i]->batches[j].points.count;
    return points <= MAX_POINTS;
}

static void paint(struct composer *composer, struct backend *backend, const struct decoder *decoder)
{
    const struct frame *frame = &decoder->frame;
    /* The fuzzer could hardly guess a name. */
    composer->screen_name = frame->screen_count > 0 ? frame->screens[0].name : NULL;
    composer_paint(composer, backend, (struct size){24, 16}, decoder,
                   (struct instant){.lag = 0.5f, .brightness = 1}, &(struct readings){""});
    vec2 share;
    composer_locate(composer, frame, (vec2){5, 5}, &share);
}

static void read_replies(struct reader in)
{
    struct reply reply;
    for (struct envelope message; envelope_read(&in, &message);)
        if (reply_read(&reply, message) && reply.type == STREAM_REPORT)
            assert(reply.report.width >= 0 && isfinite(reply.report.frames_per_s) &&
                   !strchr(reply.report.screen, '\n') && !strchr(reply.report.display, '\n'));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct playback playback;
    /* The overlay counts as loaded, and so draws all but its text. */
    struct composer composer = {.overlay.is_loaded = true};
    struct backend *backend = cpu_backend_create(NULL);
    struct error error = {""};
    bool ok = true;
    int frames = 0;
    for (size_t at = 0; ok && at < size && frames < MAX_FRAMES; at += PIECE_BYTES) {
        ok = playback_receive(&playback, data + at, size - at < PIECE_BYTES ? size - at : PIECE_BYTES, 0,
                              &error);
        while (ok && playback.frames_waiting > 0 && frames++ < MAX_FRAMES) {
            ok = playback_next(&playback, &error);
            if (ok && is_small(&playback.decoder.frame))
                paint(&composer, backend, &playback.decoder);
        }
    }
    assert(ok || error.text[0]);
    composer_free(&composer);
    backend->destroy(backend);
    playback_free(&playback);
    read_replies(reader_over(data, size));
    return 0;
}
