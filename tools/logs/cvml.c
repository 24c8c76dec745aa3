/* CVML, as CAVIAR uses it: <frame number><objectlist><object id><box xc yc>. A <group> has a box too, but is
 * not a person. */
#include "proto/base/text.h"
#include "proto/wire/xml.h"
#include "tools/logs/documents.h"

#include <string.h>
#include <strings.h>

struct cvml {
    struct log_reading *reading;
    double rounds_per_s;

    double time_s;    /* NaN outside a round */
    int object_depth; /* 0 outside an object, and once its box has been read */
    struct buffer id;
};

static const struct xml_attribute *find(const struct xml_element *element, const char *name)
{
    for (size_t i = 0; i < element->attribute_count; i++)
        if (strcasecmp(element->attributes[i].name, name) == 0)
            return &element->attributes[i];
    return NULL;
}

static bool read_number(const struct xml_element *element, const char *name, double *number,
                        struct fault *fault)
{
    const struct xml_attribute *attribute = find(element, name);
    if (!attribute)
        return fault_set(fault, FAULT_BAD_ARGUMENTS, "a <%s> has no %s", element->name, name);
    if (!text_to_number(attribute->value, attribute->length, number) || !paths_can_hold(*number))
        return fault_set(fault, FAULT_BAD_ARGUMENTS, "%s is \"%.*s\", not a number", name,
                         attribute->length < 60 ? (int)attribute->length : 60, attribute->value);
    return true;
}

/* A bad box costs only its own person, not the rest of the round. */
static void read_box(struct cvml *cvml, const struct xml_element *box)
{
    double x = 0;
    double y = 0;
    struct fault fault;
    struct span id = span_trim((struct span){buffer_text(&cvml->id), cvml->id.size});
    if (read_number(box, "xc", &x, &fault) && read_number(box, "yc", &y, &fault))
        paths_add(cvml->reading->paths, reading_person(cvml->reading, id, '.'), cvml->time_s, x, y);
    else
        reading_bad_row(cvml->reading, "object %s of the frame that ends here: %s", buffer_text(&cvml->id),
                        fault.cause.text);
    cvml->object_depth = 0;
}

static bool on_open(void *context, const struct xml_element *element, struct fault *fault)
{
    struct cvml *cvml = context;
    if (strcasecmp(element->name, "frame") == 0) {
        if (!read_number(element, "number", &cvml->time_s, fault))
            return false;
        cvml->time_s /= cvml->rounds_per_s;
    } else if (strcasecmp(element->name, "object") == 0 && !isnan(cvml->time_s)) {
        const struct xml_attribute *id = find(element, "id");
        cvml->id.size = 0;
        if (id)
            buffer_bytes(&cvml->id, id->value, id->length);
        cvml->object_depth = element->depth;
    } else if (strcasecmp(element->name, "box") == 0 && cvml->object_depth > 0) {
        read_box(cvml, element);
    }
    return true;
}

static bool on_close(void *context, int depth, struct fault *fault)
{
    struct cvml *cvml = context;
    if (depth > 0 && depth == cvml->object_depth) {
        reading_bad_row(cvml->reading, "object %s of the frame that ends here has no <box>",
                        buffer_text(&cvml->id));
        cvml->object_depth = 0;
    }
    return true;
}

static bool read_document(void *context, struct span document, struct fault *fault)
{
    struct cvml *cvml = context;
    int line;
    cvml->time_s = (double)NAN;
    cvml->object_depth = 0;
    return xml_parse(document.text, document.length, &(struct xml_handlers){on_open, on_close}, cvml, fault,
                     &line);
}

static bool mentions(struct span head, const char *part)
{
    size_t length = strlen(part);
    for (size_t i = 0; i + length <= head.length; i++)
        if (strncasecmp(head.text + i, part, length) == 0)
            return true;
    return false;
}

/* The root may have any name. Where nobody comes within the head of the file, only the lists can tell. */
bool cvml_recognise(const struct log_reading *reading)
{
    struct span head = documents_head(reading);
    if (!mentions(head, "<frame") || mentions(head, "<node"))
        return false;
    if (mentions(head, "<box"))
        return mentions(head, "<object") && mentions(head, "xc");
    return !mentions(head, "<object ") && (mentions(head, "<objectlist") || mentions(head, "<dataset"));
}

bool cvml_read(struct log_reading *reading, struct error *error)
{
    struct cvml cvml = {reading, reading_round_rate(reading, 0)};
    reading->clock.tick_s = 1 / cvml.rounds_per_s;
    documents_read(reading, true, read_document, &cvml);
    buffer_free(&cvml.id);
    return true;
}
