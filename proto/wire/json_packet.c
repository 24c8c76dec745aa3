#include "proto/wire/json_packet.h"

#include <jansson.h>
#include <string.h>

/* A string is kept once and a name at most twice, so they always fit. */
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

static void add_members(struct packet *packet, json_t *object, bool is_root)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        if (!is_root && !json_is_object(value) && !json_is_array(value))
            continue;
        const char *address = keep(packet, json_object_iter_key(at));
        bool is_list = json_is_object(json_array_get(value, 0));
        for (size_t i = 0; i < (is_list ? json_array_size(value) : 1); i++) {
            json_t *item = is_list ? json_array_get(value, i) : value;
            add_message(packet, address, item);
            add_members(packet, item, false);
        }
    }
}

static json_t *load(const uint8_t *data, size_t size, json_error_t *outcome)
{
    return json_loadb((const char *)data, size, JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK, outcome);
}

bool json_packet_decode(struct packet *packet, const uint8_t *data, size_t size, struct fault *fault)
{
    json_error_t outcome;
    json_t *root = load(data, size, &outcome);
    if (!root)
        return fault_set(fault, FAULT_MALFORMED_JSON, "not JSON: %s", outcome.text);
    add_members(packet, root, true);
    json_decref(root);
    return true;
}

size_t json_packet_length(const uint8_t *data, size_t size)
{
    json_error_t outcome;
    json_t *root = load(data, size, &outcome);
    size_t length = root ? (size_t)outcome.position : size;
    json_decref(root);
    return length;
}
