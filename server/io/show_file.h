/* Shows from the disk, for the engine's drivers. */
#pragma once

#include "server/show/show.h"

/* With NULL, the built-in show. Images are found relative to the file. Returns NULL after a mistake. */
struct show *show_file_load(const char *path, struct error *error);
