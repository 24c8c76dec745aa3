/* <zone> and <send>: what the show reports, and to whom. */
#pragma once

#include "server/show/schema.h"

enum { MAX_ZONES = 64, MAX_SENDS = 32 };

struct show_zone {
    struct element element;
    const char *name;
    struct polygon outline;
    float margin_px, dwell_s;
};

enum send_format { SEND_EVENTS, SEND_TUIO };

struct show_send {
    struct element element;
    struct endpoint to;
    enum send_format format;
    float rate_hz;
    bool bundles;
};

extern const struct schema ZONE_SCHEMA, SEND_SCHEMA;
