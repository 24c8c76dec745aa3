/* The files beside a show, made into assets. Every call may wait on the disk. */
#pragma once

#include "server/assets/asset.h"

/* Set the show's path, which may be NULL, and zero the rest. The caller frees `watched`. */
struct show_files {
    const char *show_path;
    struct buffer watched; /* the paths that were looked at, each ending in NUL */
    uint64_t stamp;        /* of them all, as they were before they were read */
};

/* Its context is the `struct show_files`. A file that has not changed since it was inherited is not read. */
asset_loader files_load;

/* Adds a path to those that are watched. Returns its own stamp. */
uint64_t files_watch(struct show_files *files, const char *path);
/* The stamp of those paths now. */
uint64_t files_stamp_now(const struct show_files *files);
