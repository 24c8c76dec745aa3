/* The spare: a copy of the last good show and its assets, from which it can start whatever has become of its
 * files. Each show that has run has a folder in the state directory, known by the path of its file. */
#pragma once

#include "server/show/show.h"

/* Appends the name of that folder. */
void spare_name(const char *show_path, struct buffer *out);
/* The path of something in that folder, or with "" of the folder itself. `show_path` is NULL for the built-in
 * show. The caller frees it. */
struct buffer spare_path(const char *show_path, const char *name);
/* Makes the folder, and forgets the shows that were run longest ago if there are many. */
bool spare_make_folder(const char *show_path, struct error *error);

/* Writes only what is not there already. Only if `is_thorough` does it read the assets to make sure. */
bool spare_keep(const char *show_path, const struct show *show, bool is_thorough, struct error *error);
bool spare_exists(const char *show_path);
/* NULL unless it is whole. */
struct show *spare_load(const char *show_path);
