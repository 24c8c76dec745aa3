#include "tools/logs/documents.h"

#include "proto/wire/framer.h"

#include <string.h>
#include <strings.h>

enum { MAX_TITLE_LINES = 20 };

struct documents {
    struct log_reading *reading;
    document_handler *handle;
    void *context;
    size_t count;

    struct framer framer;
    struct xml_scanner wrapping; /* follows whatever stands between the rounds */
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

/* The name of the tag, with the slash of an end tag, if this byte ends it. Otherwise empty. */
static const char *name_ended_by(const struct xml_scanner *scanner, uint8_t byte)
{
    return scanner->state == XML_NAME && (byte <= ' ' || byte == '>' || byte == '/') ? scanner->name : "";
}

static bool names_round(const char *name)
{
    return strcasecmp(name, "frame") == 0 || strcasecmp(name, "OSCPACKET") == 0;
}

bool documents_are_wrapped(struct span head)
{
    struct xml_scanner scanner = {0};
    for (size_t i = 0; i < head.length; i++) {
        uint8_t byte = (uint8_t)head.text[i];
        if (names_round(name_ended_by(&scanner, byte)))
            return scanner.root[0] != '\0';
        enum xml_byte verdict = xml_scanner_step(&scanner, byte);
        if (verdict == XML_BYTE_LAST || verdict == XML_BYTE_RESTART)
            return false;
    }
    return false;
}

static void feed_all(struct documents *documents, struct span text)
{
    framer_feed(&documents->framer, (const uint8_t *)text.text, text.length, 0);
}

static void look_for_round(struct documents *documents, uint8_t byte)
{
    const char *name = name_ended_by(&documents->wrapping, byte);
    if (names_round(name)) {
        feed_all(documents, (struct span){"<", 1});
        feed_all(documents, (struct span){name, strlen(name)});
        framer_feed(&documents->framer, &byte, 1, 0);
        documents->wrapping = (struct xml_scanner){0};
        return;
    }
    if (name[0] == '/' && names_round(name + 1))
        reading_bad_row(documents->reading, "document %zu: <%s> has no start tag", ++documents->count, name);
    xml_scanner_step(&documents->wrapping, byte);
}

/* A round can end only with a tag, so the framer takes a tag at a time. */
static void feed_rounds(struct documents *documents, struct span text)
{
    const char *end = text.text + text.length;
    for (const char *at = text.text; at < end;) {
        if (documents->framer.scanner.state == XML_BETWEEN) {
            look_for_round(documents, (uint8_t)*at++);
            continue;
        }
        const char *close = memchr(at, '>', (size_t)(end - at));
        size_t length = (size_t)((close ? close + 1 : end) - at);
        feed_all(documents, (struct span){at, length});
        at += length;
    }
}

static bool is_between(const struct documents *documents)
{
    return documents->framer.scanner.state == XML_BETWEEN &&
           (documents->wrapping.state == XML_BETWEEN || documents->wrapping.state == XML_TEXT);
}

void documents_read(struct log_reading *reading, bool are_wrapped, document_handler *handle, void *context)
{
    struct documents documents = {reading, handle, context,
                                  .framer = {PACKET_XML, on_packet, on_fault, &documents}};
    void (*feed)(struct documents *, struct span) = are_wrapped ? feed_rounds : feed_all;
    struct span piece;
    while (lines_next_piece(&reading->lines, &piece)) {
        bool is_title = documents.count == 0 && !span_contains(piece, "<");
        if (is_between(&documents) && (is_title || span_is_comment(piece)))
            continue;
        feed(&documents, piece);
        if (!reading->lines.is_within_line)
            feed(&documents, (struct span){"\n", 1});
    }
    framer_finish(&documents.framer);
    framer_free(&documents.framer);
}
