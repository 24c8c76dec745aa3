/* Whole files, and their folders. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"
#include "proto/os/paths.h"

/* Appends the file to `out`, which the caller frees whether or not this succeeds. */
bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *error);
/* Its first line, however an editor saved it, which the caller frees; or NULL. */
char *file_read_password(const char *path, struct error *error);
/* Writes all of it, or sets errno. */
bool file_write_all(int fd, const void *data, size_t size);
/* Replaces a file so that a crash leaves either the old or the new, and never a part. */
bool file_replace(const char *path, const void *data, size_t size, unsigned mode, struct error *error);
bool file_replace_by_copy(const char *path, int source, size_t size, unsigned mode, struct error *error);
/* For one that is too large to read whole. Returns its descriptor, or -1. */
int file_open(const char *path, size_t *size, struct error *error);
/* The same as hash_bytes() of all of it, from 0. False if it cannot be read. */
bool file_hash(int fd, size_t size, uint64_t *hash);
/* For a file there that is nobody else's business: its owner's, and the group's only if the folder is setgid,
 * which is how one is shared on purpose. */
unsigned file_private_mode(const char *path);
/* Adds a file to a hash that changes whenever one of its files is written, replaced, made or removed. */
uint64_t file_stamp(uint64_t stamp, const char *path);

/* Makes a folder, and any that are missing above it, which get the usual mode. */
bool folder_make(const char *path, unsigned mode, struct error *error);
bool folder_make_private(const char *path, struct error *error);
/* Returns false if another process has it. Otherwise it is ours until *fd is closed, which is -1 if it cannot
 * be opened. */
bool folder_claim(const char *path, int *fd);
/* Removes what a crash in the middle of file_replace() has left there. */
void folder_sweep(const char *path);
