/* A captured XML stream: <frame> documents, flosc's <OSCPACKET>s with any dialect inside, or another
 * tracker's flat XML. */
#include "tools/logs/capture.h"
#include "tools/logs/dates.h"
#include "tools/logs/documents.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct stream {
    struct log_reading *reading;
    struct capture *capture;
    struct packet packet;
    struct time_unit unit; /* of a root's time; no name until one is met */
};

/* A packet keeps nothing of flosc's envelope. The tag is written as a signed number. */
static double flosc_time(struct span document)
{
    static const char name[] = "TIME=";
    const char *envelope = memmem(document.text, document.length, "<OSCPACKET", strlen("<OSCPACKET"));
    const char *end =
        envelope ? memchr(envelope, '>', (size_t)(document.text + document.length - envelope)) : NULL;
    const char *at = end ? memmem(envelope, (size_t)(end - envelope), name, strlen(name)) : NULL;
    /* The '>' stops strtoull(), and the document is well-formed, so a quote comes first. */
    return at ? capture_time_of_tag(strtoull(at + strlen(name) + 1, NULL, 10)) : (double)NAN;
}

static const struct argument *find_time(const struct message *root)
{
    static const char *const names[] = {"time", "timestamp", "t"};
    for (size_t i = 0; i < root->count; i++)
        for (size_t j = 0; j < COUNT_OF(names); j++)
            if (root->arguments[i].name && strcasecmp(root->arguments[i].name, names[j]) == 0)
                return &root->arguments[i];
    return NULL;
}

static bool read_time(struct stream *stream, struct span document, double *time_s, struct fault *fault)
{
    const struct argument *time = stream->packet.count > 0 ? find_time(stream->packet.messages) : NULL;
    if (!time) {
        *time_s = flosc_time(document);
        return true;
    }
    if (!time->is_number || !paths_can_hold(time->number)) {
        stream->reading->clock.has_face = true;
        return date_to_seconds((struct span){time->text, strlen(time->text)}, DATE_ORDER_UNKNOWN, time_s) ||
               fault_set(fault, FAULT_BAD_ARGUMENTS, "%s is \"%.60s\", not a time", time->name, time->text);
    }
    if (!stream->unit.name) {
        stream->unit = time_unit_by_size(time->number);
        stream->reading->clock.tick_s = stream->unit.seconds;
        if (!stream->reading->lines.is_previewing)
            reading_remark(stream->reading, "assuming that %s is in %s", time->name, stream->unit.name);
    }
    *time_s = time->number * stream->unit.seconds;
    return true;
}

static bool read_document(void *context, struct span document, struct fault *fault)
{
    struct stream *stream = context;
    double time_s;
    return packet_decode(&stream->packet, PACKET_XML, (const uint8_t *)document.text, document.length,
                         fault) &&
           read_time(stream, document, &time_s, fault) &&
           capture_add(stream->capture, &stream->packet, time_s, fault);
}

static void scan(struct log_reading *reading, struct capture *capture)
{
    struct stream stream = {reading, capture};
    documents_read(reading, documents_are_wrapped(documents_head(reading)), read_document, &stream);
    packet_free(&stream.packet);
}

bool xml_stream_recognise(const struct log_reading *reading)
{
    struct span head = documents_head(reading);
    return span_contains(head, "/>") || span_contains(head, "</");
}

bool xml_stream_read(struct log_reading *reading, struct error *error)
{
    return capture_read(reading, scan, error);
}
