/* Which of the points seen now is which of those seen before. */
#pragma once

#include "proto/base/geometry.h"

#include <stddef.h>

enum { MAX_MATCHED = 256, UNMATCHED = -1 };

/* Pairs those that are each other's nearest within `reach`, then does so again among the rest. Sets each
 * `match` to an index into `before`, or UNMATCHED. Neither count may pass MAX_MATCHED. */
void match_nearest(const vec2 *before, size_t before_count, const vec2 *now, size_t now_count, float reach,
                   int *match);
