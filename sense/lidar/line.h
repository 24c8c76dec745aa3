/* The bytes to and from a lidar, on a serial port or TCP. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

struct line {
    int fd;
    bool is_serial;
    const char *name;
    struct buffer in;    /* what has come, and has not been taken */
    uint64_t byte_count; /* in all */
};

/* `where` is a device's path, or a host with an optional port. It must last. Close the line in either case.
 */
bool line_open(struct line *line, const char *where, uint16_t usual_port, struct error *error);
void line_close(struct line *line);
/* On TCP these two do nothing. */
void line_set_speed(const struct line *line, unsigned baud);
void line_set_ready(const struct line *line, bool is_ready);

void line_write(const struct line *line, const void *data, size_t size);
/* Waits until then for more. Returns false only if the line is lost. */
bool line_wait(struct line *line, int64_t until_us, struct error *error);
/* Throws away all that comes for so long. */
bool line_drain(struct line *line, int64_t duration_us, struct error *error);
