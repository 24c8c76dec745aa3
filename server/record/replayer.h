/* Drives an engine from a recording, a tick at a time, and checks its hashes on the way. */
#pragma once

#include "server/record/journal.h"

#include <stdio.h>

/* Set the first five fields, and zero the rest. */
struct replayer {
    enum simd simd;
    bool only_tracks;
    FILE *remarks; /* optional */
    /* Optional: told of each input before the engine. */
    void (*on_input)(void *context, const struct input *input);
    void *context;

    struct engine *engine; /* a step may replace it */
    uint64_t engines;      /* how many there have been */
    struct wall_time time; /* at the latest tick */
    int64_t ticks;         /* taken in all */
    uint64_t matches, damages;
    uint64_t mismatches, partings; /* hashes that differ: under the same physics, and under changed */
    int later_runs;                /* how often the daemon has been started anew */
    bool knows_time;               /* damage may have taken the first */

    char **paths;
    size_t segment_count, next_segment;
    struct arena arena;
    const char *store;    /* the folder of its assets */
    struct assets assets; /* those of the next show */
    struct segment_reader reader;
    struct record record;
    bool has_record;
    bool is_exact;         /* the engine should be just as the daemon's was */
    bool has_same_physics; /* and every part of the last snapshot was restored */
    bool is_in_head;       /* between a segment's head and its snapshot */
    struct segment_head head;
    bool is_untouched; /* the engine is new, as a snapshot needs it */
    bool goes_on;      /* from the segment before, and so has no need of that snapshot */
};

/* A segment, or a folder that has any. */
bool is_recording(const char *path);

/* Free it whether or not this succeeds. */
bool replayer_open(struct replayer *replayer, const char *path, struct error *error);
void replayer_free(struct replayer *replayer);

/* Gives the engine one tick's inputs, and takes the tick. Returns false at the end. */
bool replayer_step(struct replayer *replayer);
double replayer_progress(const struct replayer *replayer);

/* Before the first step: runs up to an offset in seconds, or to a local time such as "14:32", "sat 14:32:10"
 * or "2026-12-26 14:32". Of several such times it takes the latest. NULL is the start. In seek.c. */
bool replayer_seek(struct replayer *replayer, const char *when, struct error *error);
/* How many ticks are still to come. It has to read them all. */
int64_t replayer_ticks_left(const struct replayer *replayer);
