/* The engine's inputs and state as a recording's records, and back. */
#pragma once

#include "proto/record/record.h"
#include "server/driver/wall_clock.h"
#include "server/engine/engine.h"

struct segment_head {
    uint64_t revision; /* of the engine's physics */
    uint64_t run;      /* the same in all the segments that one daemon wrote */
    bool follows_loss;
};

/* Records on their way to the disk, and the assets that they name. A zeroed one is empty. */
struct journal {
    struct buffer records;
    struct assets assets;
};

/* Leaves it empty. */
void journal_free(struct journal *journal);

/* Call before the engine takes the input, since a show is then its own. */
void journal_write_input(struct journal *journal, int64_t tick, const struct input *input);
/* Call straight after a tick. They become inputs of that tick, for which none may have come since. */
void journal_write_stops(struct journal *journal, const struct engine *engine);
void journal_write_time(struct journal *journal, int64_t tick, struct wall_time time);
void journal_write_hash(struct journal *journal, const struct engine *engine);
void journal_write_head(struct journal *journal, int64_t tick, struct segment_head head);
/* All that a segment needs in order to be replayed by itself. */
void journal_write_state(struct journal *journal, const struct engine *engine);

/* For a packet, a control, a fault, a hang-up, a stop or a clock. The input points into the record, and to
 * `fault`.
 */
bool journal_read_input(struct record record, struct input *input, struct fault *fault);
struct wall_time journal_read_time(struct record record);
struct segment_head journal_read_head(struct record record);
/* `assets` are those that the records before it named. */
struct show *journal_read_show(struct record record, const struct assets *assets, struct error *error);
