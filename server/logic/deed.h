/* An action that was done in the last tick. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct deed {
    const char *who, *what;
    const uint8_t *packet; /* for every <send>, if it was an <osc> */
    size_t packet_size;
};

struct deed_list {
    const struct deed *items;
    size_t count;
};
