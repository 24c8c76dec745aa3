/* The fields of a style or a sheet that may change in any frame. They travel tagged, so that a frame carries
 * only those that have changed, and a reader skips those that it does not know. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/stream/frame.h"

/* Wider than any real value, and narrow enough that no product of a few of them overflows. */
#define SANE_LIMIT 1e6f

/* A field's tag is its place in its table, from 1. So rows are only ever added, at the end. */
struct look_field {
    enum { LOOK_END, LOOK_CHOICE, LOOK_WHOLE, LOOK_NUMBERS, LOOK_COLOR, LOOK_RAMP } kind;
    unsigned offset, size;
    bool is_later;       /* than the first release */
    bool is_for_shaders; /* and sent for no other style */
};

extern const struct look_field STYLE_LOOK[], SHEET_LOOK[];

/* Appends the fields of `now` that differ from those of `before`, or all of them if that is NULL, and an end.
 * Returns whether there were any. */
bool look_write(const struct look_field *look, const void *now, const void *before, struct buffer *out);
void look_read(const struct look_field *look, void *owner, struct reader *in);

/* The fields that the first release had, in order and without tags. */
void look_write_plain(const struct look_field *look, const void *owner, struct buffer *out);
void look_read_plain(const struct look_field *look, void *owner, struct reader *in);
