/* Whole files. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

/* Appends the file to `out`, which the caller frees whether or not this succeeds. */
bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *error);
/* Makes a folder and any that are missing above it. */
bool folder_make(const char *path, struct error *error);
/* Writes all of it, or sets errno. */
bool file_write_all(int fd, const void *data, size_t size);
/* Replaces a file so that a crash leaves either the old or the new, and never a part. */
bool file_replace(const char *path, const struct buffer *contents, unsigned mode, struct error *error);
/* Adds a file to a hash that changes whenever one of its files is written, replaced, made or removed. */
uint64_t file_stamp(uint64_t stamp, const char *path);
/* The path of something that Scoot keeps for the user: in ~/.local/state/scoot, unless the environment says
 * where. */
struct buffer state_path(const char *name);
