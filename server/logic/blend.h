/* A parameter's value as a row of numbers, so that one value can fade into another. */
#pragma once

#include "server/show/param.h"

enum { MAX_BLENDED_NUMBERS = 2 * MAX_POLYGON_POINTS };

struct numbers {
    size_t count; /* 0 for a value that cannot fade: a choice, a text, auto or off */
    double items[MAX_BLENDED_NUMBERS];
};

void blend_read(const struct param *param, const void *owner, struct numbers *numbers);
/* Sets the value that lies `share` of the way between two rows. It must have as many numbers already. */
void blend_write(const struct param *param, void *owner, const struct numbers *from, const struct numbers *to,
                 double share);
