/* A text file as lines of UTF-8, however it was saved: with a BOM, as UTF-16 or Windows-1252, with any line
 * ending. It is read in pieces, so its size does not matter. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

#include <stdio.h>
#include <string.h>

/* Not terminated. */
struct span {
    const char *text;
    size_t length;
};

struct lines {
    size_t number;       /* of the line returned last */
    bool is_within_line; /* more of that line follows the piece returned last */
    bool is_previewing;
    bool failed;
    struct error cause;
    char magic[4]; /* the first bytes of the file, as they are */

    FILE *file;
    struct charset *charset;
    struct buffer text;
    size_t offset, first_offset;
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

/* The same for a stream that may have no line breaks at all: a long line comes in pieces. */
bool lines_next_piece(struct lines *lines, struct span *piece);

/* Between these two, reading stops at the end of the head. Afterwards it starts again from the first line. */
void lines_begin_preview(struct lines *lines);
void lines_end_preview(struct lines *lines);

/* Takes the first line off `text`. Returns false if the text is empty. */
bool span_take_line(struct span *text, struct span *line);
bool span_contains(struct span span, const char *part);
bool span_is_comment(struct span line);

static inline bool span_starts_with(struct span span, const char *start)
{
    return span.length >= strlen(start) && memcmp(span.text, start, strlen(start)) == 0;
}

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline struct span span_trim(struct span span)
{
    while (span.length > 0 && is_space(span.text[0]))
        span = (struct span){span.text + 1, span.length - 1};
    while (span.length > 0 && is_space(span.text[span.length - 1]))
        span.length--;
    return span;
}

enum { INTEGER_BYTES = 20 };

/* Writes the digits into `room`. Done for every row of some logs, where printf() would be the slowest part.
 */
struct span span_of_integer(int64_t number, char room[INTEGER_BYTES]);
