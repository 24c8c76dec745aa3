/* A text file as lines of UTF-8, however it was saved: with a BOM, as UTF-16 or Windows-1252, with any line
 * ending. It is read in pieces, so its size does not matter. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

#include <stdio.h>

/* Not terminated. */
struct span {
    const char *text;
    size_t length;
};

struct lines {
    size_t number; /* of the line returned last */
    bool failed;
    struct error cause;

    FILE *file;
    enum { ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } encoding;
    struct buffer text, converted;
    size_t offset;
    bool is_at_end;
};

/* Close it whether or not this succeeds. */
bool lines_open(struct lines *lines, const char *path, struct error *error);
void lines_close(struct lines *lines);

/* The start of the file, a quarter of a MiB or all of it, for telling its format. Valid until the first line
 * is read. */
struct span lines_head(const struct lines *lines);

/* The line is valid until the next call. Returns false at the end, or with `failed` set. */
bool lines_next(struct lines *lines, struct span *line);

/* Takes the first line off `text`. Returns false if the text is empty. */
bool span_take_line(struct span *text, struct span *line);
struct span span_trim(struct span span);
bool span_starts_with(struct span span, const char *start);
