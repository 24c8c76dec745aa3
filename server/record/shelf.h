/* A recording's folder, as its writer sees it: numbered segments, the oldest deleted to stay under a size.
 * Every call may wait on the disk. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

/* Set the first three fields, `fd` to -1, and zero the rest. */
struct shelf {
    char *folder; /* it owns this */
    uint64_t max_bytes;
    int fd;
    struct buffer path, packed;
    uint64_t segment_bytes, older_bytes; /* of the open segment, and of the others */
    struct ZSTD_CCtx_s *compressor;
};

/* Ends any open segment, and starts one that is named for a local time. */
bool shelf_begin(struct shelf *shelf, int64_t local_s, struct error *error);
/* Adds a block to the open segment. After a failure none is open. */
bool shelf_append(struct shelf *shelf, const struct buffer *records, struct error *error);
void shelf_free(struct shelf *shelf);
