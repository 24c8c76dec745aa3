#include "render/sound/voice.h"

#include "proto/base/memory.h"
#include "proto/os/clock.h"
#include "proto/os/process.h"
#include "render/media/film_cache.h"
#include "render/media/reel.h"

#include <stdlib.h>

enum { BLOCK_SAMPLES = 1024, REST_US = 20000 };
/* A film's sound is left alone within the first, and jumps beyond the second. */
enum { SLACK_SAMPLES = SAMPLES_PER_SECOND / 200, JUMP_SAMPLES = SAMPLES_PER_SECOND / 20 };

/* A full swing of a gain takes 10 ms, so that nothing clicks. */
static const float GAIN_STEP = 100.0f / SAMPLES_PER_SECOND;

/* Up to that sample, with silence if the track ends first; or with INT64_MAX up to the track's end. */
static void decode_until(struct voice *voice, struct track *track, int64_t end)
{
    while (!voice->must_stop && voice->decoded < end) {
        if (voice->decoded - voice->played > RING_SAMPLES - 2 * BLOCK_SAMPLES) {
            clock_sleep_until(clock_now_us() + REST_US);
            continue;
        }
        struct sample block[BLOCK_SAMPLES] = {0};
        size_t wanted = (size_t)(end - voice->decoded < BLOCK_SAMPLES ? end - voice->decoded : BLOCK_SAMPLES);
        size_t count = track_read(track, block, wanted);
        count = end == INT64_MAX ? count : wanted;
        /* A file of floats can hold anything. */
        for (size_t i = 0; i < count; i++)
            voice->ring[((size_t)voice->decoded + i) % RING_SAMPLES] =
                fabsf(block[i].left) + fabsf(block[i].right) < 64 ? block[i] : (struct sample){0};
        voice->decoded += (int64_t)count;
        if (count < wanted)
            return;
    }
}

/* A film's lap is as long as its picture. Returns whether any was played. */
static bool play_lap(struct voice *voice, const char *path, struct span film)
{
    int64_t start = voice->decoded;
    double length_s = film.end_s - film.start_s;
    double time_s = (double)start / SAMPLES_PER_SECOND;
    double lap = floor((time_s + 1.0 / SAMPLES_PER_SECOND) / length_s);
    bool is_film = voice->cue.kind == CUE_FILM;
    struct track *track =
        track_open(path, film.start_s, is_film ? time_s - lap * length_s : 0, &voice->problem);
    voice->has_sound |= track != NULL;
    if (track)
        decode_until(voice, track, is_film ? llround((lap + 1) * length_s * SAMPLES_PER_SECOND) : INT64_MAX);
    track_close(track);
    return voice->decoded > start;
}

static void *work(void *context)
{
    struct voice *voice = context;
    struct buffer path = film_cache_path(voice->cue.asset);
    struct span film = {(double)NAN, (double)NAN};
    /* What is wrong with a film is told of its picture. */
    bool goes_on =
        voice->cue.kind != CUE_FILM || reel_measure(buffer_text(&path), &film, &(struct error){""});
    while (goes_on && !voice->must_stop)
        goes_on = play_lap(voice, buffer_text(&path), film) && voice->cue.kind != CUE_ONCE;
    if (voice->problem.text[0])
        film_cache_drop_if_damaged(voice->cue.asset);
    buffer_free(&path);
    voice->has_ended = true;
    return NULL;
}

struct voice *voice_start(struct cue cue, int64_t first_sample)
{
    struct voice *voice = memory_zeroed(1, sizeof *voice);
    voice->cue = cue;
    voice->played = voice->decoded = first_sample;
    voice->thread = thread_start(work, voice);
    return voice;
}

void voice_destroy(struct voice *voice)
{
    pthread_join(voice->thread, NULL);
    free(voice);
}

/* The further a sound is to one side, the more of its own two channels go there together. */
void voice_mix(struct voice *voice, struct sample *out, size_t count)
{
    int64_t played = voice->played;
    float narrowing = fabsf(voice->cue.pan) / 2;
    for (int64_t end = voice->decoded; played < end && count > 0; played++, count--, out++) {
        struct sample in = voice->ring[(size_t)played % RING_SAMPLES];
        voice->gain.left = approach(voice->gain.left, voice->wanted_gain.left, GAIN_STEP);
        voice->gain.right = approach(voice->gain.right, voice->wanted_gain.right, GAIN_STEP);
        out->left += lerp(in.left, in.right, narrowing) * voice->gain.left;
        out->right += lerp(in.right, in.left, narrowing) * voice->gain.right;
    }
    voice->played = played;
}

void voice_keep_step(struct voice *voice, int64_t wanted)
{
    int64_t lead = voice->played - wanted;
    voice->lead += ((double)lead - voice->lead) / 32;
    /* The thread leaves a block of what has been played in the ring. */
    if (lead < -JUMP_SAMPLES || (voice->gain.left + voice->gain.right == 0 && lead < 0)) {
        voice->played = wanted < voice->decoded ? wanted : voice->decoded;
        voice->gain = (struct sample){0};
        voice->lead = 0;
    } else if (fabs(voice->lead) > SLACK_SAMPLES && voice->played < voice->decoded && voice->played > 0) {
        voice->played += voice->lead < 0 ? 1 : -1;
    }
}
