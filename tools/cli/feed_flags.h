/* The flags that choose and shape a feed, for every command that has one. */
#pragma once

#include "proto/os/options.h"
#include "tools/feed/voice.h"
#include "tools/logs/samples.h"

struct feed_flags {
    const char *command;
    const char *pattern, *log; /* at most one */
    const char *format, *faults;
    int people, seed;
    struct log_options log_options;
    const char *range;
    double from_s, speed;
    double skip_empty_s; /* infinite unless it is given */
    bool loops;

    /* For a command's `flags`. They point into this struct, which must not move. */
    struct flag choice_table[3], format_table[3], pattern_table[3], log_table[6], playing_table[6];
};

#define FROM_FLAG(f)                                                                                       \
    {                                                                                                      \
        "from", "WHEN", "start this many seconds in; or, in a recording, at a time such as \"sat 14:32\"", \
            .text = &(f)->log_options.from                                                                 \
    }

void feed_flags_init(struct feed_flags *flags, const char *command);

/* Opens `log` as samples_open() does. Exits after wrong usage. */
bool feed_flags_read_log(const struct feed_flags *flags, struct samples *samples, struct error *error);

/* Exits after wrong usage. Returns NULL if the log cannot be read. With neither a pattern nor a log, the feed
 * is an empty room. */
struct feed *feed_flags_open(struct feed_flags *flags, vec2 stage_px, struct error *error);
/* Exits after wrong usage. */
void feed_flags_voice(const struct feed_flags *flags, struct voice *voice, packet_handler *emit,
                      void *context);

/* A feed as it is played: from an offset, at a speed, and perhaps round and round. */
struct playing {
    const struct feed_flags *flags;
    struct feed *feed;
    struct positions positions;
    double feed_s;
};

/* Sets `positions` and `feed_s` for a time since playing began. Returns false once the feed is over. */
bool playing_look(struct playing *playing, double elapsed_s);
/* Destroys the feed too. */
void playing_free(struct playing *playing);
