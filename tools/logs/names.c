#include "tools/logs/names.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"

#include <stdlib.h>
#include <string.h>

static uint32_t *find_bucket(const struct names *names, const char *name, size_t length)
{
    for (size_t i = hash_bytes(0, name, length);; i++) {
        uint32_t *bucket = &names->buckets[i & (names->bucket_count - 1)];
        const char *held = *bucket ? names_at(names, *bucket - 1) : NULL;
        if (!held || (strncmp(held, name, length) == 0 && held[length] == '\0'))
            return bucket;
    }
}

static void grow_buckets(struct names *names)
{
    free(names->buckets);
    names->bucket_count = names->bucket_count ? 2 * names->bucket_count : 256;
    names->buckets = memory_zeroed(names->bucket_count, sizeof *names->buckets);
    for (uint32_t i = 0; i < names->count; i++)
        *find_bucket(names, names_at(names, i), strlen(names_at(names, i))) = i + 1;
}

uint32_t names_add(struct names *names, const char *name, size_t length)
{
    if (2 * names->count >= names->bucket_count)
        grow_buckets(names);
    length = strnlen(name, length);
    uint32_t *bucket = find_bucket(names, name, length);
    if (!*bucket) {
        names->starts = memory_reserve(names->starts, &names->capacity, names->count + 1, sizeof(size_t));
        names->starts[names->count] = names->text.size;
        buffer_bytes(&names->text, name, length);
        buffer_u8(&names->text, '\0');
        *bucket = (uint32_t)++names->count;
    }
    return *bucket - 1;
}

void names_free(struct names *names)
{
    buffer_free(&names->text);
    free(names->starts);
    free(names->buckets);
    *names = (struct names){0};
}
