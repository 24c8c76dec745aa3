/* The assets in a recording's folder, as its writer sees them. Each goes with the last segment that needs it,
 * or sooner if together they pass a size of their own. Every call may wait on the disk. */
#pragma once

#include "server/assets/asset.h"

/* Set the first two fields, and zero the rest. */
struct annex {
    const char *recording; /* the folder */
    uint64_t max_bytes;
    uint64_t bytes, deletions; /* of its folder, by somebody else */
    bool is_too_small;         /* for what the open segment needs now */
    uint64_t settled;          /* a hash of what it was last tidied for. Zero it when a segment has gone */
};

/* Stores what the segment with this number needs, as far as that fits. */
bool annex_keep(struct annex *annex, const struct assets *needed, unsigned long segment, struct error *error);
