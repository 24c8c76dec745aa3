/* Where files are. The caller frees each of these paths. */
#pragma once

#include "proto/base/bytes.h"

struct buffer path_in(const char *folder, const char *name);
/* What a file, such as a show, means by `path`. Without a file, that is relative to where we are. */
struct buffer path_beside(const char *file, const char *path);
/* Of another of our programs, which lies beside this one. A whole path stays as it is. */
struct buffer path_beside_program(const char *name);
/* By its letters alone: a link, or a disk that is not mounted, does not make it another. */
struct buffer path_absolute(const char *path);
/* The path of something that Scoot keeps for the user: in ~/.local/state/scoot, unless the environment says
 * where. */
struct buffer state_path(const char *name);
/* The same for what can be had again: in ~/.cache/scoot. */
struct buffer cache_path(const char *name);
