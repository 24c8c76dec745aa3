/* Opening the file of a film or a sound. */
#pragma once

#include "proto/base/error.h"

#include <libavformat/avformat.h>

/* `kind` is what it should be, for the error. Close the file whether or not this succeeds. */
bool container_open(AVFormatContext **file, const char *path, const char *kind, struct error *error);
/* Its other streams are then passed over. */
void container_keep_only(AVFormatContext *file, int stream);
