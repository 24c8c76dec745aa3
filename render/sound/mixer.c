#include "render/sound/mixer.h"

#include "proto/os/clock.h"
#include "render/media/film_cache.h"
#include "render/sound/speaker.h"
#include "render/sound/voice.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SOUNDING_ONCE = 64,
    SAMPLES_PER_TICK = SAMPLES_PER_SECOND / TICKS_PER_SECOND,
    ADRIFT_SAMPLES = 2 * SAMPLES_PER_SECOND,
    LOST_US = 1000000,
};

/* A limiter gives way at once, and comes back in a fifth of a second. */
static const float CEILING = 0.98f, RECOVERY = 5.0f / SAMPLES_PER_SECOND;

struct mixer {
    const char *device;
    struct speaker *speaker;
    bool has_own_sounds;
    uint64_t failed_id;
    struct error problem; /* with that one */

    /* Shared with the speaker's thread. */
    pthread_mutex_t lock;
    struct voice *first; /* the newest */
    double tick;         /* that was on show at `tick_us` */
    int64_t tick_us, frame_us;
    float brightness, limit;
};

static int64_t sample_due(const struct voice *voice, double tick)
{
    return (int64_t)((tick - (double)voice->cue.tick) * SAMPLES_PER_TICK);
}

static void fill(void *context, struct sample *out, size_t count)
{
    struct mixer *mixer = context;
    memset(out, 0, count * sizeof *out);
    pthread_mutex_lock(&mixer->lock);
    /* These are heard when the block before them has been. */
    double tick = mixer->tick + (double)(clock_now_us() - mixer->tick_us) * TICKS_PER_SECOND / US_PER_SECOND +
                  (double)count / SAMPLES_PER_TICK;
    bool is_lost = clock_now_us() - mixer->frame_us > LOST_US;
    for (struct voice *voice = mixer->first; voice; voice = voice->next) {
        if (is_lost)
            voice->wanted_gain = (struct sample){0};
        if (voice->cue.kind == CUE_FILM)
            voice_keep_step(voice, sample_due(voice, tick));
        if (voice->cue.kind != CUE_FILM || voice->played - sample_due(voice, tick) < SAMPLES_PER_SECOND / 20)
            voice_mix(voice, out, count);
    }
    pthread_mutex_unlock(&mixer->lock);
    for (struct sample *s = out; s < out + count; s++) {
        float peak = greater(greater(fabsf(s->left), fabsf(s->right)), CEILING);
        mixer->limit = lesser(lerp(mixer->limit, 1, RECOVERY), CEILING / peak);
        *s = (struct sample){s->left * mixer->limit, s->right * mixer->limit};
    }
}

struct mixer *mixer_create(const char *device)
{
    struct mixer *mixer = memory_zeroed(1, sizeof *mixer);
    *mixer = (struct mixer){device, .brightness = 1, .limit = 1};
    pthread_mutex_init(&mixer->lock, NULL);
    mixer->speaker = speaker_create(fill, mixer);
    return mixer;
}

void mixer_destroy(struct mixer *mixer)
{
    speaker_destroy(mixer->speaker);
    for (struct voice *voice = mixer->first; voice; voice = voice->next)
        voice->must_stop = true;
    for (struct voice *voice; (voice = mixer->first); voice_destroy(voice))
        mixer->first = voice->next;
    free(mixer);
}

static struct voice *find(const struct mixer *mixer, const struct cue *cue)
{
    for (struct voice *v = mixer->first; v; v = v->next)
        if (v->cue.asset == cue->asset && v->cue.number == cue->number && v->cue.kind == cue->kind &&
            (cue->kind == CUE_LOOP || v->cue.tick == cue->tick) && (cue->kind == CUE_ONCE || !v->is_released))
            return v;
    return NULL;
}

/* Its power is the same wherever it is, and in the middle it is as its file has it. */
static struct sample placed(float gain, float pan)
{
    return (struct sample){gain * sqrtf(1 - pan), gain * sqrtf(1 + pan)};
}

/* The device must not wait for the disk, and no other thread changes the list meanwhile. NULL if the file is
 * not here yet. */
static struct voice *start_unlocked(struct mixer *mixer, const struct cue *cue, int64_t tick)
{
    int64_t age = tick > cue->tick ? tick - cue->tick : 0;
    pthread_mutex_unlock(&mixer->lock);
    struct voice *voice =
        film_cache_use(cue->asset)
            ? voice_start(*cue, cue->kind == CUE_FILM && age > 2 ? age * SAMPLES_PER_TICK : 0)
            : NULL;
    pthread_mutex_lock(&mixer->lock);
    return voice;
}

static void take_cue(struct mixer *mixer, const struct cue *cue, const struct frame *frame)
{
    struct voice *voice = find(mixer, cue);
    if (!voice && (voice = start_unlocked(mixer, cue, frame->tick))) {
        voice->next = mixer->first;
        mixer->first = voice;
        /* Or its attack would be lost. */
        if (cue->kind == CUE_ONCE)
            voice->gain = placed(cue->gain * frame->sound.volume * frame->sound.once_gain * mixer->brightness,
                                 cue->pan);
    }
    if (!voice)
        return;
    voice->cue.gain = cue->gain;
    voice->cue.pan = cue->pan;
    voice->listed_tick = frame->tick;
}

static bool is_adrift(const struct voice *voice, int64_t tick)
{
    return voice->cue.kind == CUE_FILM && !voice->has_ended && voice->has_sound &&
           llabs(voice->played - sample_due(voice, (double)tick)) > ADRIFT_SAMPLES;
}

static void set_gains(struct mixer *mixer, const struct frame *frame, bool plays)
{
    size_t sounding_once = 0;
    for (struct voice *voice = mixer->first; voice; voice = voice->next) {
        bool is_once = voice->cue.kind == CUE_ONCE;
        bool is_over = voice->has_ended && voice->played >= voice->decoded;
        voice->is_released |=
            is_once ? !plays || is_over || frame->sound.once_gain == 0 || ++sounding_once > MAX_SOUNDING_ONCE
                    : voice->listed_tick != frame->tick || (plays && is_adrift(voice, frame->tick));
        float gain = voice->cue.gain * frame->sound.volume * (is_once ? frame->sound.once_gain : 1) *
                     mixer->brightness;
        voice->wanted_gain = placed(voice->is_released ? 0 : gain, voice->cue.pan);
        voice->must_stop |= voice->is_released;
    }
}

/* One that is still listed stays, or it would start again. */
static void clear_away(struct mixer *mixer, int64_t tick)
{
    for (struct voice **link = &mixer->first, *voice; (voice = *link);) {
        if (voice->has_ended && voice->problem.text[0]) {
            mixer->failed_id = voice->cue.asset;
            mixer->problem = voice->problem;
        } else if (voice->has_sound && voice->cue.asset == mixer->failed_id) {
            mixer->failed_id = 0;
        }
        bool is_silent = voice->gain.left + voice->gain.right == 0 || voice->played >= voice->decoded ||
                         !speaker_is_playing(mixer->speaker);
        if (voice->is_released && voice->has_ended && is_silent && voice->listed_tick != tick) {
            *link = voice->next;
            voice_destroy(voice);
        } else {
            link = &voice->next;
        }
    }
}

static bool needs_device(struct mixer *mixer, const struct stock *stock)
{
    bool has_sound = mixer->has_own_sounds = false;
    for (size_t i = 0; i < stock->count; i++)
        mixer->has_own_sounds |= image_is_sound(&stock->items[i]->image);
    for (const struct voice *voice = mixer->first; voice; voice = voice->next)
        has_sound |= voice->has_sound;
    return mixer->has_own_sounds || has_sound;
}

void mixer_take_frame(struct mixer *mixer, const struct decoder *decoder, bool is_audible)
{
    const struct frame *frame = &decoder->frame;
    pthread_mutex_lock(&mixer->lock);
    mixer->frame_us = clock_now_us();
    bool plays = is_audible && !speaker_has_failed(mixer->speaker, &(struct error){""});
    for (size_t i = 0; i < frame->sound.cue_count && is_audible; i++)
        if (plays || frame->sound.cues[i].kind != CUE_ONCE)
            take_cue(mixer, &frame->sound.cues[i], frame);
    set_gains(mixer, frame, plays);
    clear_away(mixer, frame->tick);
    pthread_mutex_unlock(&mixer->lock);
    const char *device = mixer->device ? mixer->device : frame->sound.device;
    speaker_want(mixer->speaker, is_audible && needs_device(mixer, &decoder->stock) ? device : NULL);
}

void mixer_keep_time(struct mixer *mixer, double tick, float brightness)
{
    pthread_mutex_lock(&mixer->lock);
    mixer->tick = tick;
    mixer->tick_us = clock_now_us();
    mixer->brightness = brightness;
    pthread_mutex_unlock(&mixer->lock);
}

/* A film that happens to have sound may well be meant to play without. */
void mixer_review(const struct mixer *mixer, const struct stock *stock, struct remarks *remarks)
{
    struct error problem;
    if (speaker_has_failed(mixer->speaker, &problem)) {
        error_prefix(&problem, REMARK_NO_SOUND_DEVICE);
        remarks_add(remarks, mixer->has_own_sounds, problem.text);
    }
    if (stock_has_film(stock, mixer->failed_id)) {
        error_set(&problem, "The sound %016" PRIx64 " cannot be played: %s", mixer->failed_id,
                  mixer->problem.text);
        remarks_add(remarks, true, problem.text);
    }
}
