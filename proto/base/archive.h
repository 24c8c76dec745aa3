/* Plain data out to a buffer or back from a reader, so that one function both saves and restores. The bytes
 * are memory as it is: only a program with the same structs can read them. */
#pragma once

#include "proto/base/bytes.h"

#include <string.h>

/* Restores if `out` is NULL. A failure sticks to the reader, and leaves later fields as they were. */
struct archive {
    struct buffer *out;
    struct reader in;
};

static inline void archive_bytes(struct archive *archive, void *data, size_t size)
{
    const uint8_t *stored = archive->out ? NULL : reader_bytes(&archive->in, size);
    if (archive->out)
        buffer_bytes(archive->out, data, size);
    else if (stored && size > 0)
        memcpy(data, stored, size);
}

#define archive_field(archive, field) archive_bytes(archive, &(field), sizeof(field))
/* The fields of a struct from `first` up to, but not including, `end`. */
#define archive_fields(archive, owner, first, end) \
    archive_bytes(archive, &(owner)->first, (size_t)((char *)&(owner)->end - (char *)&(owner)->first))

/* For a bool that has come back as part of a struct. Any byte but 0 or 1 fails the reader. */
static inline void archive_check_bool(struct archive *archive, bool *flag)
{
    uint8_t *byte = (uint8_t *)flag;
    archive->in.failed |= *byte > 1;
    *byte &= 1;
}

/* Likewise for a tick, a time or a count, which must be safe to add to and subtract from. */
static inline void archive_check_range(struct archive *archive, int64_t number)
{
    archive->in.failed |= number < -(INT64_C(1) << 60) || number > INT64_C(1) << 60;
}

/* A count or an index, which comes back below `limit` or fails the reader and comes back 0. */
static inline size_t archive_index(struct archive *archive, size_t index, size_t limit)
{
    uint32_t stored = (uint32_t)index;
    archive_field(archive, stored);
    archive->in.failed |= stored >= limit;
    return archive->in.failed ? 0 : stored;
}
