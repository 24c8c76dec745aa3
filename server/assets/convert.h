/* Pictures as designers send them, into what every renderer reads: a PNG or a JPEG in sRGB, of a size that
 * the frame stream allows. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

/* Replaces the file's bytes. */
bool convert_picture(const char *name, struct buffer *file, struct error *error);
/* Its first step: refuses what a loader would draw in part, with no word. */
bool convert_vet(const char *name, const struct buffer *file, struct error *error);
