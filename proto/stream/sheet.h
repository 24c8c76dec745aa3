/* The bodies of the messages that are sent once: images and sheets. */
#pragma once

#include "proto/base/error.h"
#include "proto/stream/motion.h"

void image_write(const struct image *image, struct buffer *out);
/* The image's data stays in the reader's bytes. */
void image_read(struct image *image, struct reader *in);

void sheet_write(const struct sheet *sheet, struct buffer *out);

/* A sheet as a renderer holds it. Its batches have no `points` but their count, and no `image`: each has a
 * motion and an image id instead. */
struct held_sheet {
    struct sheet sheet;
    struct motion *motions;
    uint64_t *image_ids; /* 0 for none */
    struct arena arena;
};

/* Free the arena afterwards, whether or not the reader failed. The error is set only if a limit is the cause.
 */
void sheet_read(struct held_sheet *held, struct reader *in, struct error *error);
