/* The engine's inputs and state as a recording's records, and back. */
#pragma once

#include "proto/record/record.h"
#include "server/engine.h"

struct wall_time {
    int64_t utc_us;
    int32_t offset_s; /* of local time from it */
};

static inline int wall_time_minute(struct wall_time time)
{
    /* 1970 began on a Thursday. */
    return (int)(((time.utc_us / US_PER_SECOND + time.offset_s) / 60 + 3 * (int64_t)MINUTES_PER_DAY) %
                 MINUTES_PER_WEEK);
}

struct segment_head {
    uint64_t signature; /* the engine's */
    uint64_t run;       /* the same in all the segments that one daemon wrote */
    bool follows_loss;
};

/* Call before the engine takes the input, since a show is then its own. */
void journal_write_input(struct buffer *out, int64_t tick, const struct input *input);
void journal_write_time(struct buffer *out, int64_t tick, struct wall_time time);
void journal_write_hash(struct buffer *out, const struct engine *engine);
void journal_write_head(struct buffer *out, int64_t tick, struct segment_head head);
/* All that a segment needs in order to be replayed by itself. */
void journal_write_state(struct buffer *out, struct engine *engine);

/* For a packet, a control, a fault or a clock. The input points into the record, and to `fault`. */
bool journal_read_input(struct record record, struct input *input, struct fault *fault);
struct wall_time journal_read_time(struct record record);
struct segment_head journal_read_head(struct record record);
/* Gives the engine the little that any revision can take from the start of a segment. */
void journal_read_desk(struct record record, struct engine *engine);
/* `files` has the records of its images. */
struct show *journal_read_show(struct record record, const struct buffer *files, struct error *error);
