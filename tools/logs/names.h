/* Numbers names from 0, in the order in which they are first met. A zeroed one is empty. */
#pragma once

#include "proto/base/bytes.h"

struct names {
    size_t count;

    struct buffer text;
    size_t *starts; /* of each name in `text` */
    size_t capacity;
    uint32_t *buckets; /* number + 1, by the hash of the name */
    size_t bucket_count;
};

/* Returns the name's number, which is the old count if the name is new. */
uint32_t names_add(struct names *names, const char *name, size_t length);
void names_free(struct names *names);

/* Valid until the next name is added. */
static inline const char *names_at(const struct names *names, size_t number)
{
    return (const char *)names->text.data + names->starts[number];
}
