/* The body of the message that carries every screen and the aids. It is sent whenever they change. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/memory.h"
#include "proto/stream/frame.h"
#include "proto/stream/stock.h"

/* Without its pixels a mask is an id, for a renderer that gets assets ahead. */
void screens_write(const struct frame *frame, bool with_pixels, struct buffer *out);
/* Sets the frame's screens and aids, which then point into the arena. A mask's pixels go to the stock. */
void screens_read(struct frame *frame, struct arena *arena, struct stock *stock, struct reader *in);
