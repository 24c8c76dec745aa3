#include "proto/wire/xml_packet.h"

#include "proto/base/text.h"
#include "proto/wire/xml.h"

#include <string.h>

struct decoder {
    struct packet *packet;
    bool is_flosc;
    bool in_message;
};

static bool keep(struct packet *packet, const char *text, size_t length, const char **kept,
                 struct fault *fault)
{
    *kept = packet_keep_text(packet, text, length);
    return *kept || fault_set(fault, FAULT_TOO_LARGE, "the document's text is larger than the document");
}

static bool add_message(struct packet *packet, const char *address, size_t length, struct fault *fault)
{
    if (!keep(packet, address, length, &address, fault))
        return false;
    packet_add_message(packet, address);
    return true;
}

static bool add_flat_element(struct packet *packet, const struct xml_element *element, struct fault *fault)
{
    if (!add_message(packet, element->name, strlen(element->name), fault))
        return false;
    for (size_t i = 0; i < element->attribute_count; i++) {
        const struct xml_attribute *attribute = &element->attributes[i];
        struct argument argument = {0};
        if (!keep(packet, attribute->name, strlen(attribute->name), &argument.name, fault) ||
            !keep(packet, attribute->value, attribute->length, &argument.text, fault))
            return false;
        argument.is_number = text_to_number(attribute->value, attribute->length, &argument.number);
        packet_add_argument(packet, argument);
    }
    return true;
}

static bool add_flosc_argument(struct packet *packet, const struct xml_element *element, struct fault *fault)
{
    const struct xml_attribute *type = xml_find(element, "TYPE");
    const struct xml_attribute *value = xml_find(element, "VALUE");
    int tag = type && type->length == 1 ? type->value[0] : 'i';
    struct argument argument = {0};
    if (tag == 'T' || tag == 'F') {
        argument = (struct argument){.is_number = true, .number = tag == 'T'};
    } else if (tag == 's' && value) {
        if (!keep(packet, value->value, value->length, &argument.text, fault))
            return false;
    } else if (tag != 'N' && tag != 'I') {
        if (!value || !text_to_number(value->value, value->length, &argument.number))
            return fault_set(fault, FAULT_MALFORMED_XML,
                             "an <ARGUMENT> of type %c has no number as its VALUE", tag);
        argument.is_number = true;
    }
    packet_add_argument(packet, argument);
    return true;
}

/* The envelope's ADDRESS and PORT are ignored: obeying them would make the daemon an open relay. */
static bool on_open(void *context, const struct xml_element *element, struct fault *fault)
{
    struct decoder *decoder = context;
    if (element->depth == 0)
        decoder->is_flosc = strcmp(element->name, "OSCPACKET") == 0;
    if (!decoder->is_flosc)
        return add_flat_element(decoder->packet, element, fault);

    if (element->depth == 1)
        decoder->in_message = strcmp(element->name, "MESSAGE") == 0;
    if (element->depth == 1 && decoder->in_message) {
        const struct xml_attribute *name = xml_find(element, "NAME");
        if (!name)
            return fault_set(fault, FAULT_MALFORMED_XML, "a <MESSAGE> has no NAME");
        return add_message(decoder->packet, name->value, name->length, fault);
    }
    if (strcmp(element->name, "ARGUMENT") != 0)
        return true;
    if (!decoder->in_message)
        return fault_set(fault, FAULT_MALFORMED_XML, "an <ARGUMENT> stands outside any <MESSAGE>");
    return add_flosc_argument(decoder->packet, element, fault);
}

bool xml_packet_decode(struct packet *packet, const uint8_t *data, size_t size, struct fault *fault)
{
    struct decoder decoder = {.packet = packet};
    int line;
    return xml_parse(data, size, &(struct xml_handlers){.open = on_open}, &decoder, fault, &line);
}
