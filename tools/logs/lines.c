#include "tools/logs/lines.h"

#include "proto/base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum { BLOCK_BYTES = 256 << 10, MAX_LINE_BYTES = 16 << 20, MAX_UTF8_GROWTH = 3, SEARCH_BYTES = 256 };

/* What cannot be converted, such as half a character at the end of a block, becomes '?'. */
static void append_converted(struct buffer *out, const char *encoding, const void *bytes, size_t size,
                             size_t unit)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    char *in = (char *)bytes;
    size_t room = MAX_UTF8_GROWTH * size;
    char *to = (char *)buffer_extend(out, room);
    while (iconv(converter, &in, &size, &to, &room) == (size_t)-1 && size >= unit) {
        *to++ = '?';
        room--;
        in += unit;
        size -= unit;
    }
    out->size -= room;
    iconv_close(converter);
}

static void detect_encoding(struct lines *lines, const uint8_t *start)
{
    if ((start[0] == 0xff && start[1] == 0xfe) || (start[0] && !start[1] && start[2] && !start[3]))
        lines->encoding = ENCODING_UTF16_LE;
    else if ((start[0] == 0xfe && start[1] == 0xff) || (!start[0] && start[1] && !start[2] && start[3]))
        lines->encoding = ENCODING_UTF16_BE;
}

static void read_block(struct lines *lines, bool is_first)
{
    static uint8_t block[BLOCK_BYTES];
    buffer_drop_front(&lines->text, lines->offset);
    lines->offset = 0;
    size_t size = fread(block, 1, sizeof block, lines->file);
    lines->is_at_end = size < sizeof block;
    if (ferror(lines->file))
        lines->failed = !error_set(&lines->cause, "%s", strerror(errno));
    if (is_first && size >= 4)
        detect_encoding(lines, block);
    if (lines->encoding == ENCODING_BYTES)
        buffer_bytes(&lines->text, block, size);
    else
        append_converted(&lines->text, lines->encoding == ENCODING_UTF16_LE ? "UTF-16LE" : "UTF-16BE", block,
                         size, 2);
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
    read_block(lines, true);
    if (span_starts_with(lines_head(lines), byte_order_mark))
        lines->offset = strlen(byte_order_mark);
    return !lines->failed || error_set(error, "cannot read %s: %s", path, lines->cause.text);
}

void lines_close(struct lines *lines)
{
    if (lines->file)
        fclose(lines->file);
    buffer_free(&lines->text);
    buffer_free(&lines->converted);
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

/* With no early exit, this loop vectorises. */
static bool is_ascii(struct span text)
{
    uint8_t bits = 0;
    for (size_t i = 0; i < text.length; i++)
        bits |= (uint8_t)text.text[i];
    return bits < 0x80;
}

/* A byte that starts a character of UTF-8 and is not followed by the rest, or the other way about. */
static bool is_legacy(struct span line)
{
    const uint8_t *bytes = (const uint8_t *)line.text;
    for (size_t i = 0; i < line.length; i++) {
        if (bytes[i] < 0x80)
            continue;
        bool continues = (bytes[i] & 0xc0) == 0x80;
        if (continues ? i == 0 || bytes[i - 1] < 0x80 : i + 1 == line.length || (bytes[i + 1] & 0xc0) != 0x80)
            return true;
    }
    return false;
}

static struct span as_utf8(struct lines *lines, struct span text)
{
    if (is_ascii(text) || !is_legacy(text))
        return text;
    lines->converted.size = 0;
    append_converted(&lines->converted, "WINDOWS-1252", text.text, text.length, 1);
    return (struct span){(const char *)lines->converted.data, lines->converted.size};
}

/* Reads until the next line is whole, or longer than `enough`. Returns what follows it. */
static struct span find_line(struct lines *lines, size_t enough, struct span *line)
{
    struct span rest = lines_head(lines);
    /* A line is whole only once something follows its ending, which may be the first half of CR LF. */
    while ((!span_take_line(&rest, line) || rest.length == 0) && line->length <= enough &&
           !lines->is_at_end && !lines->is_previewing && !lines->failed) {
        read_block(lines, false);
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
    *line = as_utf8(lines, *line);
    return true;
}

bool lines_next_piece(struct lines *lines, struct span *piece)
{
    const size_t longest_character = 4;
    struct span rest = find_line(lines, BLOCK_BYTES, piece);
    if (lines->failed || lines->offset == lines->text.size)
        return false;
    lines->number += !lines->is_within_line;
    lines->is_within_line = rest.length == 0 && piece->length > BLOCK_BYTES;
    if (lines->is_within_line) {
        /* Its end waits for the next piece, so that no character is divided. */
        size_t shortest = piece->length - longest_character;
        while (--piece->length > shortest && (piece->text[piece->length] & 0xc0) == 0x80)
            continue;
    }
    lines->offset = lines->is_within_line ? lines->offset + piece->length : lines->text.size - rest.length;
    *piece = as_utf8(lines, *piece);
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
