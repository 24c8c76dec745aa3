/* State as named sections, each written by the part that owns it, and each with a version of its own. A part
 * whose section is missing, or from a later release, stays as it was made; the others are restored all the
 * same.
 *
 * A section is a name, `u32` its version, `u64` its length, and what its owner's archive holds. */
#pragma once

#include "proto/base/archive.h"

/* Set the mode, and `out` or `in`. A survey writes a line for each section: its name, version and layout. */
struct snapshot {
    enum archive_mode mode;
    struct buffer *out;
    struct reader in;

    struct reader next; /* where the search for a section begins */
    bool is_damaged;
    size_t fresh_parts; /* that had a section, and could not use it */
};

/* Returns false, having loaded nothing, if what is stored is for a part that was made differently. */
typedef bool section_archiver(void *owner, struct archive *archive);

/* Raise `version` with any change to what `archive` stores, and let it go on loading the older ones. */
void snapshot_section(struct snapshot *snapshot, const char *name, uint32_t version,
                      section_archiver *archive, void *owner);

/* For writing one by hand. The first returns the mark that the second needs. */
size_t snapshot_begin_section(struct buffer *out, const char *name, uint32_t version);
void snapshot_end_section(struct buffer *out, size_t mark);
