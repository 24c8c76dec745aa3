/* What a <script> is made of. A replay has no disk, so all its files are found when the show is read: they
 * are those whose names stand in quotes in its source. */
#pragma once

#include "server/show/show.h"
#include "server/world/script/sandbox.h"

enum { MAX_SCRIPT_SOURCES = 64, MAX_SCRIPT_FILES = 256, MAX_SCRIPT_PARAMS = 48, MAX_SCRIPT_TRIGGERS = 64 };

struct program {
    struct script_source sources[MAX_SCRIPT_SOURCES]; /* the first is the script's own */
    size_t source_count;
    const struct asset *files[MAX_SCRIPT_FILES]; /* pictures, sounds and fonts */
    size_t file_count;
    bool may_reset; /* it has the word */
    uint64_t hash;  /* of its sources, and the names of its files */
};

bool program_read(struct program *program, const char *path, struct show *show, struct error *error);
/* The file's place, from 1; or 0. */
size_t program_find_file(const struct program *program, const char *name);
