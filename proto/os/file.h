/* Whole files. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

/* Appends the file to `out`, which the caller frees whether or not this succeeds. */
bool file_read(const char *path, size_t max_bytes, struct buffer *out, struct error *error);
