/* <screen>: what one projector shows. */
#pragma once

#include "proto/stream/frame.h"
#include "server/show/schema.h"

struct show_screen {
    struct element element;
    struct screen output; /* completed by its `settle` */
    struct polygon corners;
    const struct asset *mask;
    struct list covers;  /* of show_outline */
    const char *display; /* as in proto/stream/display_name.h, or PARAM_AUTO */
    bool is_remote;
};

extern const struct schema SCREEN_SCHEMA;
