/* Words that change while the show runs. They are only a look: a driver that draws has them set in type and
 * hands the picture back, in its own time, and nothing in the world depends on when or whether it does. */
#pragma once

#include "server/assets/wording.h"

/* A zeroed one wants nothing. */
struct caption {
    struct buffer wanted; /* the name of a wording, or empty */
    bool is_set;          /* whether that has been dealt with */
    struct assets held;   /* the latest picture that came for it, if any */
};

/* NULL wants none. */
void caption_want(struct caption *caption, const struct wording *wording);
/* It may be that of the words before. NULL if there is none yet. */
const struct asset *caption_picture(const struct caption *caption);
/* Takes the wording of that name from a set, which may have failed to make it. */
void caption_take(struct caption *caption, const char *name, const struct assets *pictures);
void caption_free(struct caption *caption);

/* Captions on their way to be set, and back. A zeroed one is empty. */
struct word_order {
    struct buffer list; /* for each, a u64 that stands for its caption, and its wording's name with a NUL */
    struct assets pictures; /* at first the show's assets, for their fonts */
};

void word_order_free(struct word_order *order);
