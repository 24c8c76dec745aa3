/* Shows from the disk, for the engine's drivers. */
#pragma once

#include "server/show/show.h"

/* With NULL, the built-in show. Images are found relative to the file. Returns NULL after a mistake. */
struct show *show_file_load(const char *path, struct error *error);
/* The same for one that has a file. Of the files that it names, only those that have changed are read. */
struct show *show_file_reload(const char *path, const struct show *before, struct error *error);
/* After a mistake, the last good show if it has run before, with the mistake in *error. That is empty if
 * there was none. */
struct show *show_file_load_or_last_good(const char *path, struct error *error);
bool show_file_has_run(const char *path);

/* The copies beside the file: of the last good text while the file is refused, and of the text before a Save.
 */
#define LAST_GOOD_SUFFIX ".good"
#define BACKUP_SUFFIX ".bak"

/* The file's own path, through any link, with a suffix. */
struct buffer show_file_sibling(const char *path, const char *suffix);
/* Replaces the file or a sibling, keeping the file's mode. */
bool show_file_write(const char *path, const char *suffix, const struct buffer *xml, struct error *error);
/* Keeps changes that were never saved: beside the file, or failing that in the state directory. `outcome`
 * ends a sentence about them: "were put aside in ...", or "are lost: ...". */
bool show_file_put_aside(const char *path, const struct buffer *xml, struct error *outcome);
/* Changes when the file does, and when a daemon begins or ceases to refuse it. */
uint64_t show_file_stamp(const char *path);
