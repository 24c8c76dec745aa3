/* One frame of TUIO 1.1 cursors. */
#pragma once

#include "proto/base/geometry.h"
#include "proto/wire/packet_writer.h"

/* In shares of the surface, from its top left. */
struct position {
    int32_t id;
    vec2 at, velocity;
};

/* Flushes the writer. As the reference server does it, every part of a long frame has the whole `alive` and
 * the same `fseq`. `source` may be NULL. */
void tuio_write_frame(struct packet_writer *writer, const char *source, int32_t frame,
                      const struct position *positions, size_t count);

/* A message with every position's id, after `command` unless that is NULL. */
void tuio_write_ids(struct packet_writer *writer, const char *address, const char *command,
                    const struct position *positions, size_t count);
