/* The body of the message that carries every screen and the aids. It is sent whenever they change. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/memory.h"
#include "proto/stream/frame.h"

/* Without the masks' pixels it is short, and serves to tell whether anything has changed. */
void screens_write(const struct frame *frame, bool with_pixels, struct buffer *out);
/* Sets the frame's screens and aids, which then point into the arena. */
void screens_read(struct frame *frame, struct arena *arena, struct reader *in);
