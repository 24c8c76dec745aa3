/* Release 1 stored its structs as they lay in memory, one after another. This cuts such a snapshot into the
 * sections that it would be today. */
#pragma once

#include "server/show/show.h"

/* What stood for its physics, revision 1, in the head of a segment. */
#define RELEASE_1_SIGNATURE UINT64_C(0x1bc0d9d31dcd643a)

/* Appends the sections. Returns false if the snapshot is not one of this show. */
bool release_1_migrate(struct reader snapshot, const struct show *show, struct buffer *out);
