/* Which display a window belongs on, while projectors are switched off and on and the desktop renumbers them.
 */
#pragma once

#include "proto/stream/display_name.h"

#include <stddef.h>

enum { MAX_DISPLAYS = 32 };

struct display {
    char connector[DISPLAY_NAME_BYTES]; /* empty where the desktop does not say */
    char place[DISPLAY_NAME_BYTES];
    int x, y, width, height;
};

struct displays {
    struct display items[MAX_DISPLAYS];
    size_t count;
};

/* A zeroed one has chosen nothing yet. */
struct lodging {
    char asked[DISPLAY_NAME_BYTES];
    char name[DISPLAY_NAME_BYTES];       /* the connector or place that this stands for, once known */
    char first_name[DISPLAY_NAME_BYTES]; /* and what it stood for at first */
    size_t most_seen;                    /* displays at once */
};

/* By connector or place. NULL if it is not there. */
const struct display *displays_find(const struct displays *displays, const char *name);

/* NULL while the display is missing: it is never exchanged for another projector's. A number keeps to the
 * display that it first meant, but is counted again as others appear, until there are `expected`. A window
 * that `shows_all` of the stage is right on any display that it has had. */
const struct display *lodging_choose(struct lodging *lodging, const char *asked,
                                     const struct displays *displays, size_t expected, bool shows_all);
