/* Shows from the disk, for the engine's drivers. */
#pragma once

#include "server/show/show.h"

/* With NULL, the built-in show. Images are found relative to the file. Returns NULL after a mistake. */
struct show *show_file_load(const char *path, struct error *error);
/* Where a file is that a show calls `path`. The caller frees it. */
struct buffer show_file_beside(const char *show_path, const char *path);

/* The file's own path, through any link, with a suffix. */
struct buffer show_file_sibling(const char *path, const char *suffix);

/* The copy that a running daemon leaves while it refuses an edit. */
#define LAST_GOOD_SUFFIX ".good"
bool show_file_has_last_good(const char *path);
struct show *show_file_load_or_last_good(const char *path, struct error *error);
/* Changes when the file does, and when a daemon begins or ceases to refuse it. */
uint64_t show_file_stamp(const char *path);
