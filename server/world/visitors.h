/* Who is on the stage in this tick, as the layers see them. Hidden nodes are not here, so they exert no
 * force. */
#pragma once

#include "proto/base/geometry.h"
#include "proto/limits.h"

#include <stddef.h>

struct visitor {
    int slot;
    int64_t number;
    vec2 position_px;
    vec2 previous_px; /* a tick ago; the same for a newcomer */
    vec2 velocity_px_s;
};

/* In slot order, which is the order in which their forces are summed. */
struct visitors {
    struct visitor items[MAX_NODES];
    size_t count;
};
