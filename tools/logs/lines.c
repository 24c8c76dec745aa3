#include "tools/logs/lines.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>

enum { BLOCK_BYTES = 256 << 10, MAX_LINE_BYTES = 16 << 20, MAX_UTF8_GROWTH = 3 };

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

bool span_take_line(struct span *text, struct span *line)
{
    size_t length = 0;
    while (length < text->length && text->text[length] != '\n' && text->text[length] != '\r')
        length++;
    *line = (struct span){text->text, length};
    if (length + 1 < text->length && text->text[length] == '\r' && text->text[length + 1] == '\n')
        length++;
    length += length < text->length;
    *text = (struct span){text->text + length, text->length - length};
    return length > 0;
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

bool lines_next(struct lines *lines, struct span *line)
{
    struct span rest = lines_head(lines);
    /* A line is whole only once something follows its ending, which may be the first half of CR LF. */
    while ((!span_take_line(&rest, line) || rest.length == 0) && !lines->is_at_end && !lines->failed) {
        if (line->length > MAX_LINE_BYTES)
            lines->failed =
                !error_set(&lines->cause, "line %zu is longer than the limit of 16 MiB", lines->number + 1);
        read_block(lines, false);
        rest = lines_head(lines);
    }
    if (lines->failed || lines->offset == lines->text.size)
        return false;
    lines->offset = lines->text.size - rest.length;
    lines->number++;
    if (is_legacy(*line)) {
        lines->converted.size = 0;
        append_converted(&lines->converted, "WINDOWS-1252", line->text, line->length, 1);
        *line = (struct span){(const char *)lines->converted.data, lines->converted.size};
    }
    return true;
}

struct span span_trim(struct span span)
{
    while (span.length > 0 && isspace((unsigned char)span.text[0]))
        span = (struct span){span.text + 1, span.length - 1};
    while (span.length > 0 && isspace((unsigned char)span.text[span.length - 1]))
        span.length--;
    return span;
}

bool span_starts_with(struct span span, const char *start)
{
    return span.length >= strlen(start) && memcmp(span.text, start, strlen(start)) == 0;
}
