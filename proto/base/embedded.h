/* A file that the build has made part of the program, with scoot_embed(). A list ends with a NULL name. */
#pragma once

#include <stddef.h>

struct embedded_file {
    const char *name;
    const unsigned char *data;
    size_t size;
};
