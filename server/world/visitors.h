/* Who is on the stage in this tick, as the layers see them. Hidden nodes are not here, so they exert no
 * force. */
#pragma once

#include "proto/base/body.h"
#include "proto/limits.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct visitor {
    int slot;
    int64_t number;
    vec2 position_px;
    vec2 previous_px; /* a tick ago; the same for a newcomer */
    vec2 velocity_px_s;
    const struct body *body; /* optional */

    /* Only where the show has a script. */
    uint64_t zones; /* a bit for each that they are in */
    int64_t age_ticks;
};

/* The numbers of a script's own visitors run down from this, far below any ghost's. */
#define FIRST_PUPPET (-(INT64_C(1) << 62))

/* In slot order, which is the order in which their forces are summed. */
struct visitors {
    struct visitor items[MAX_NODES];
    size_t count;
};

/* Nothing comes of it if its slot is taken, or is none. */
static inline void visitors_insert(struct visitors *visitors, struct visitor visitor)
{
    size_t at = 0;
    while (at < visitors->count && visitors->items[at].slot < visitor.slot)
        at++;
    if (visitor.slot < 0 || (at < visitors->count && visitors->items[at].slot == visitor.slot))
        return;
    memmove(visitors->items + at + 1, visitors->items + at, (visitors->count++ - at) * sizeof visitor);
    visitors->items[at] = visitor;
}
