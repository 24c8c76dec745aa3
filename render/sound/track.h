/* The sound in one file, read as stereo at the mixer's rate. Any call may take long, on any one thread. */
#pragma once

#include "proto/base/error.h"

#include <stddef.h>

enum { SAMPLES_PER_SECOND = 48000 };

struct sample {
    float left, right;
};

struct track;

/* `origin_s` is the time in the file from which it counts, or NAN for wherever its sound begins. It starts
 * `from_s` after that. Returns NULL after a failure; and with an empty error for a film that has no sound. */
struct track *track_open(const char *path, double origin_s, double from_s, struct error *error);
/* Returns fewer only at its end. */
size_t track_read(struct track *track, struct sample *out, size_t count);
/* Takes NULL. */
void track_close(struct track *track);

/* Whether it has any sound that can be played. */
bool track_probe(const char *path, struct error *error);
