/* What a renderer can do beyond the first release, and what a show asks of it. A set is a bit for each. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/stream/frame.h"

enum ability {
    ABLE_LOOKS = 1 << 0,  /* follows styles that change from frame to frame */
    ABLE_ASSETS = 1 << 1, /* takes assets ahead of need, in pieces, and keeps them */
    ABLE_COUNTS = 1 << 2,
    ABLE_ANGLES = 1 << 3,
    ABLE_SIZES = 1 << 4,
    ABLE_COLORS = 1 << 5,
    ABLE_FRAMES = 1 << 6,
    ABLE_FIELDS = 1 << 7,
    ABLE_SHADERS = 1 << 8,
    ABLE_FILMS = 1 << 9,
    ABLE_SWAPS = 1 << 10,
    ABLE_SOUND = 1 << 11, /* and is willing. No show demands it of every renderer */
    ABLE_ALL = (1 << 12) - 1,
};

/* A batch that demands nothing is plain: any renderer can draw it. */
unsigned batch_demands(const struct batch *batch);
/* Of its whole repertoire. */
unsigned frame_demands(const struct frame *frame);

/* On the wire they are names, so that either end may know more than the other. */
void abilities_write(unsigned abilities, struct buffer *out);
unsigned abilities_read(struct reader *in);
/* The name of the lowest in a set that is not empty. */
const char *ability_name(unsigned abilities);
