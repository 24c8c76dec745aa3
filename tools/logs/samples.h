/* Any log's samples, one at a time and in order of time. Other people's logs are read whole, since their rows
 * may be in any order. A recording is replayed instead, so it may be of any length. */
#pragma once

#include "tools/logs/reading.h"

struct fix {
    double time_s, x, y;
};

struct sample {
    struct fix at;
    const struct fix *before; /* the person's sample before; NULL for their first */
    const char *id;           /* NULL if the log gives none */
    size_t seat;              /* a small number that is this person's until somebody else's first sample */
    size_t company;           /* how many people are there at once */
};

/* Returns false to stop. */
typedef bool sample_handler(void *context, const struct sample *sample);

struct samples {
    const char *format;
    struct paths paths;
    const char *recording, *from; /* in place of the paths */
    FILE *remarks;                /* about the recording, the first time through */
};

/* Free them whether or not this succeeds. */
bool samples_open(struct samples *samples, const char *path, const struct log_options *options,
                  struct error *error);
/* May be called again. */
void samples_each(struct samples *samples, sample_handler *take, void *context);
void samples_free(struct samples *samples);

/* In recorded_samples.c. */
bool recorded_samples_each(const struct samples *samples, sample_handler *take, void *context,
                           struct error *error);
