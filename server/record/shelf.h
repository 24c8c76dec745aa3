/* A recording's folder, as its writer sees it: numbered segments, the oldest deleted to stay under a size,
 * and the assets that they need. Every call but the first may wait on the disk. */
#pragma once

#include "server/record/annex.h"
#include "server/record/journal.h"

struct shelf {
    char *folder;
    uint64_t max_bytes;
    struct annex annex;

    int fd; /* of the open segment, or -1 */
    unsigned long number;
    struct buffer path, packed;
    uint64_t segment_bytes, older_bytes; /* of the open segment, and of the others */
    uint64_t deletions;                  /* how often somebody has taken the open segment away */
    struct ZSTD_CCtx_s *compressor;
};

struct shelf shelf_make(const char *folder, uint64_t max_bytes, uint64_t max_asset_bytes);
/* Ends any open segment, and starts one that is named for a local time. */
bool shelf_begin(struct shelf *shelf, int64_t local_s, struct error *error);
/* Adds a block to the open segment, after its assets. After a failure none is open. */
bool shelf_append(struct shelf *shelf, const struct journal *block, struct error *error);
void shelf_free(struct shelf *shelf);
