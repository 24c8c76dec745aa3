/* The body of a sheet's message: all that is sent once. A plain batch lies where the first release had it.
 * Any other leaves an empty one there, and follows in a trailer. */
#pragma once

#include "proto/base/error.h"
#include "proto/stream/motion.h"

void sheet_write(const struct sheet *sheet, struct buffer *out);

/* What a renderer holds of a batch beside `struct batch`, which has no `points` but their count, and no
 * `image`. */
struct held_batch {
    struct motion motion;
    uint64_t image_id; /* 0 for none */
    bool is_in_trailer;
};

struct held_sheet {
    struct sheet sheet;
    uint64_t serial;       /* unlike its id, this is not used again by another stream */
    struct batch *batches; /* the sheet's */
    struct held_batch *held;
    struct arena arena;
};

/* Free the arena afterwards, whether or not the reader failed. The error is set only if a limit is the cause.
 */
void sheet_read(struct held_sheet *held, struct reader *in, struct error *error);

/* False for a style from a later release, or one that needs what the batch lacks. Such a batch is passed
 * over. */
bool batch_can_be_drawn(const struct batch *batch, const struct motion *motion);
