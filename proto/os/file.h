/* Whole files, their folders and their paths. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

/* Appends the file to `out`, which the caller frees whether or not this succeeds. */
bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *error);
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
/* Removes what a crash in the middle of file_replace() has left there. */
void folder_sweep(const char *path);

/* The caller frees each of these paths. */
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
