#include "tools/logs/documents.h"

#include "proto/wire/framer.h"

#include <ctype.h>
#include <string.h>

enum { MAX_TITLE_LINES = 20 };

struct documents {
    struct log_reading *reading;
    document_handler *handle;
    void *context;
    size_t count;

    bool is_before_root;
    struct xml_scanner prolog;
};

static bool starts_with_tag(struct span line)
{
    while (line.length > 0 && (is_space(line.text[0]) || line.text[0] == '\0'))
        line = (struct span){line.text + 1, line.length - 1};
    return span_starts_with(line, "<");
}

struct span documents_head(const struct log_reading *reading)
{
    struct span head = lines_head(&reading->lines);
    struct span line;
    struct span rest = head;
    for (int titles = 0; titles < MAX_TITLE_LINES && span_take_line(&rest, &line); head = rest) {
        if (starts_with_tag(line) || span_contains(line, "<frame") || span_contains(line, "<OSCPACKET"))
            return head;
        titles += span_trim(line).length > 0 && !span_is_comment(line);
    }
    return (struct span){"", 0};
}

/* A stream may be all one line, so the place is given by count as well. */
static void on_fault(void *context, const struct fault *fault)
{
    struct documents *documents = context;
    reading_bad_row(documents->reading, "document %zu: %s", documents->count + 1, fault->cause.text);
    documents->count += fault->kind != FAULT_MALFORMED_XML;
}

static void on_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct documents *documents = context;
    struct span document = {(const char *)data, size};
    struct fault fault;
    documents->count++;
    if (!documents->handle(documents->context, document, &fault))
        reading_bad_row(documents->reading, "document %zu: %s", documents->count, fault.cause.text);
}

/* Returns what follows the root's start tag. */
static struct span skip_prolog(struct documents *documents, struct span piece)
{
    for (; documents->is_before_root && piece.length > 0;
         piece = (struct span){piece.text + 1, piece.length - 1}) {
        xml_scanner_step(&documents->prolog, (uint8_t)piece.text[0]);
        documents->is_before_root = !documents->prolog.root[0] || documents->prolog.in_root_tag;
    }
    return piece;
}

/* The end tag of the root comes out as a document, perhaps behind a comment. */
static void on_child(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct documents *documents = context;
    const char *root = documents->prolog.root;
    const char *tag = memrchr(data, '<', size);
    size_t left = (size_t)((const char *)data + size - tag);
    bool ends_root = left > strlen(root) + 2 && tag[1] == '/' && memcmp(tag + 2, root, strlen(root)) == 0 &&
                     !isalnum((unsigned char)tag[strlen(root) + 2]);
    if (!ends_root)
        on_packet(context, format, data, size);
}

void documents_read(struct log_reading *reading, bool has_root, document_handler *handle, void *context)
{
    struct documents documents = {reading, handle, context, .is_before_root = has_root};
    struct framer framer = {PACKET_XML, has_root ? on_child : on_packet, on_fault, &documents};
    struct span piece;
    while (lines_next_piece(&reading->lines, &piece)) {
        bool is_title = documents.count == 0 && !span_contains(piece, "<");
        piece = skip_prolog(&documents, piece);
        if (framer.scanner.state == XML_BETWEEN && (is_title || span_is_comment(piece)))
            continue;
        framer_feed(&framer, (const uint8_t *)piece.text, piece.length, 0);
        if (!reading->lines.is_within_line)
            framer_feed(&framer, (const uint8_t *)"\n", 1, 0);
    }
    framer_finish(&framer);
    framer_free(&framer);
}
