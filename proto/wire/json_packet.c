#include "proto/wire/json_packet.h"

#include <jansson.h>
#include <string.h>

/* Each name and string is kept once, so they always fit. */
static const char *keep(struct packet *packet, const char *text)
{
    return text ? packet_keep_text(packet, text, strlen(text)) : NULL;
}

static void add_value(struct packet *packet, const char *name, const json_t *value)
{
    packet_add_argument(packet, (struct argument){keep(packet, name), keep(packet, json_string_value(value)),
                                                  json_number_value(value) + json_is_true(value),
                                                  json_is_number(value) || json_is_boolean(value)});
}

static void add_message(struct packet *packet, const char *address, json_t *value)
{
    packet_add_message(packet, address);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        add_value(packet, json_object_iter_key(at), json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(value); i++)
        add_value(packet, NULL, json_array_get(value, i));
    if (!json_is_object(value) && !json_is_array(value))
        add_value(packet, NULL, value);
}

bool json_packet_decode(struct packet *packet, const uint8_t *data, size_t size, struct fault *fault)
{
    while (size > 0 && data[size - 1] == '\0')
        size--;
    json_error_t problem;
    json_t *root = json_loadb((const char *)data, size, JSON_DECODE_INT_AS_REAL, &problem);
    if (!root)
        return fault_set(fault, FAULT_MALFORMED_JSON, "not JSON: %s", problem.text);

    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *address = keep(packet, json_object_iter_key(at));
        json_t *value = json_object_iter_value(at);
        if (!json_is_object(json_array_get(value, 0))) {
            add_message(packet, address, value);
            continue;
        }
        for (size_t i = 0; i < json_array_size(value); i++)
            add_message(packet, address, json_array_get(value, i));
    }
    json_decref(root);
    return true;
}
