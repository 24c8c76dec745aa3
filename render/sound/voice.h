/* One sound as it plays. A thread of its own decodes it a little ahead, into a ring from which the mixer
 * takes it, so neither the picture nor the device ever waits for a file. */
#pragma once

#include "proto/stream/frame.h"
#include "render/sound/track.h"

#include <pthread.h>
#include <stdatomic.h>

enum { RING_SAMPLES = 1 << 15 };

struct voice {
    struct cue cue;
    pthread_t thread;

    /* Counted from the sound's start, through all its laps. The thread has the ring beyond the second. */
    _Atomic int64_t played, decoded;
    struct sample ring[RING_SAMPLES];
    atomic_bool must_stop, has_ended; /* the second once nothing more will be decoded */
    atomic_bool has_sound;
    struct error problem; /* once it has ended */

    /* The mixer's, under its lock. */
    struct sample gain, wanted_gain;
    bool is_released;
    double lead; /* of a film's sound over its picture, in samples, smoothed */
    int64_t listed_tick;
    struct voice *next;
};

/* Its file is in the cache of films. Only a film's starts anywhere but at 0. */
struct voice *voice_start(struct cue cue, int64_t first_sample);
/* It must have ended, or been told to stop. */
void voice_destroy(struct voice *voice);

/* Adds its next samples, as its gain moves to the one that is wanted. */
void voice_mix(struct voice *voice, struct sample *out, size_t count);
/* Brings it towards that sample: unheard if it is near, and at once if not. */
void voice_keep_step(struct voice *voice, int64_t wanted);
