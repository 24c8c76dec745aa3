/* A fading line behind each of some marks, in its colour and in proportion to its size. */
#pragma once

#include "server/world/marks.h"

#define TRAIL_PARAM(owner, default_seconds)                            \
    PARAM_NUMBER(owner, trail_s, "trail", default_seconds, 0, 10, "s", \
                 "How much of its path each leaves behind.", REBUILDS)

struct trails {
    const struct marks *heads;
    struct marks lines;
    size_t run, ticks_apart, length;
    vec2 *history; /* `length` ticks for each head, in a ring */
};

/* The heads are borrowed, and must be in place. */
struct trails trails_make(struct layer *layer, const struct marks *heads, float seconds);
void trails_follow(const struct trails *trails, int64_t tick);
void trails_archive(const struct trails *trails, struct archive *archive);
/* `width` is a share of each head's scale. */
struct batch trails_batch(const struct trails *trails, float width, float opacity);
