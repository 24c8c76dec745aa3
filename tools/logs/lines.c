#include "tools/logs/lines.h"

#include "proto/base/memory.h"
#include "tools/logs/charset.h"

#include <errno.h>
#include <string.h>

enum { BLOCK_BYTES = 256 << 10, MAX_LINE_BYTES = 16 << 20, SEARCH_BYTES = 256 };

static void read_block(struct lines *lines)
{
    static char block[BLOCK_BYTES];
    buffer_drop_front(&lines->text, lines->offset);
    lines->offset = 0;
    size_t size = fread(block, 1, sizeof block, lines->file);
    lines->is_at_end = size < sizeof block;
    if (ferror(lines->file))
        lines->failed = !error_set(&lines->cause, "%s", strerror(errno));
    if (!lines->charset) {
        memcpy(lines->magic, block, size < sizeof lines->magic ? size : sizeof lines->magic);
        lines->charset = charset_open(block, size);
    }
    charset_decode(lines->charset, block, size, lines->is_at_end, &lines->text);
    buffer_text(&lines->text);
}

struct span lines_head(const struct lines *lines)
{
    return (struct span){(const char *)lines->text.data + lines->offset, lines->text.size - lines->offset};
}

bool lines_open(struct lines *lines, const char *path, struct error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    *lines = (struct lines){.file = fopen(path, "rbe")};
    if (!lines->file)
        return error_set(error, "cannot open %s: %s", path, strerror(errno));
    read_block(lines);
    if (span_starts_with(lines_head(lines), byte_order_mark))
        lines->offset = strlen(byte_order_mark);
    return !lines->failed || error_set(error, "cannot read %s: %s", path, lines->cause.text);
}

void lines_close(struct lines *lines)
{
    if (lines->file)
        fclose(lines->file);
    buffer_free(&lines->text);
    charset_close(lines->charset);
}

/* A little at a time, or a file with only one kind of ending would be searched to its end for the other. */
static size_t line_length(struct span text)
{
    for (size_t start = 0; start < text.length; start += SEARCH_BYTES) {
        const char *at = text.text + start;
        size_t size = text.length - start < SEARCH_BYTES ? text.length - start : SEARCH_BYTES;
        const char *feed = memchr(at, '\n', size);
        const char *carriage = memchr(at, '\r', feed ? (size_t)(feed - at) : size);
        if (feed || carriage)
            return (size_t)((carriage ? carriage : feed) - text.text);
    }
    return text.length;
}

bool span_take_line(struct span *text, struct span *line)
{
    size_t length = line_length(*text);
    *line = (struct span){text->text, length};
    if (length + 1 < text->length && text->text[length] == '\r' && text->text[length + 1] == '\n')
        length++;
    length += length < text->length;
    *text = (struct span){text->text + length, text->length - length};
    return length > 0;
}

/* Reads until the next line is whole, or longer than `enough`. Returns what follows it. */
static struct span find_line(struct lines *lines, size_t enough, struct span *line)
{
    struct span rest = lines_head(lines);
    /* A line is whole only once something follows its ending, which may be the first half of CR LF. */
    while ((!span_take_line(&rest, line) || rest.length == 0) && line->length <= enough &&
           !lines->is_at_end && !lines->is_previewing && !lines->failed) {
        read_block(lines);
        rest = lines_head(lines);
    }
    return rest;
}

bool lines_next(struct lines *lines, struct span *line)
{
    struct span rest = find_line(lines, MAX_LINE_BYTES, line);
    if (line->length > MAX_LINE_BYTES)
        lines->failed =
            !error_set(&lines->cause, "line %zu is longer than the limit of 16 MiB", lines->number + 1);
    if (lines->failed || lines->offset == lines->text.size)
        return false;
    lines->offset = lines->text.size - rest.length;
    lines->number++;
    return true;
}

bool lines_next_piece(struct lines *lines, struct span *piece)
{
    struct span rest = find_line(lines, BLOCK_BYTES, piece);
    if (lines->failed || lines->offset == lines->text.size)
        return false;
    lines->number += !lines->is_within_line;
    lines->is_within_line = rest.length == 0 && piece->length > BLOCK_BYTES;
    /* Its last byte waits, so that there is always a piece with which the line ends. */
    piece->length -= lines->is_within_line;
    lines->offset = lines->is_within_line ? lines->offset + piece->length : lines->text.size - rest.length;
    return true;
}

void lines_begin_preview(struct lines *lines)
{
    lines->is_previewing = true;
    lines->first_offset = lines->offset;
}

void lines_end_preview(struct lines *lines)
{
    lines->is_previewing = lines->is_within_line = false;
    lines->offset = lines->first_offset;
    lines->number = 0;
}

bool span_is_comment(struct span line)
{
    static const char *const spreadsheet_errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                                     "#NUM!",   "#REF!", "#VALUE!"};
    line = span_trim(line);
    for (size_t i = 0; span_starts_with(line, "#") && i < COUNT_OF(spreadsheet_errors); i++)
        if (span_starts_with(line, spreadsheet_errors[i]))
            return false;
    return span_starts_with(line, "#") || span_starts_with(line, "%") || span_starts_with(line, "//") ||
           span_starts_with(line, "\"#");
}

bool span_contains(struct span span, const char *part)
{
    return memmem(span.text, span.length, part, strlen(part)) != NULL;
}

struct span span_of_integer(int64_t number, char room[INTEGER_BYTES])
{
    char *start = room + INTEGER_BYTES;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        *--start = '-';
    return (struct span){start, (size_t)(room + INTEGER_BYTES - start)};
}
