/* <map>: where the positions are in the messages of a tracker that has no protocol of its own. */
#pragma once

#include "server/show/schema.h"

enum field { FIELD_X, FIELD_Y, FIELD_ID, FIELD_ON, FIELD_COUNT };

struct show_map {
    struct element element;
    const char *address, *args;
    int skip;
    const char *element_name;
    const char *attributes[FIELD_COUNT];

    /* From `args`: each field's place in a group of arguments, or -1. */
    int place[FIELD_COUNT];
    int group_size;
    enum { MAP_ONE, MAP_INTERLEAVED, MAP_PLANAR } form;
    bool has_id_in_address;
};

extern const struct schema MAP_SCHEMA;

/* Works out the rest of an OSC map from its `address` and `args`. */
bool map_read_args(struct show_map *map, struct error *error);

/* Slashes at either end do not count. `*` matches anything within one part, and so does `{id}`, which sets
 * *id: to its number, or to a hash of any other text. */
bool address_matches(const char *pattern, const char *address, int64_t *id);

/* An id as a tracker wrote it. */
int64_t id_from_text(const char *text, size_t length);
