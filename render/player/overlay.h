/* The technician's overlay: the nodes, their ranges, the proximity grid and the timings. */
#pragma once

#include "proto/stream/decoder.h"
#include "render/player/font.h"

/* A zeroed overlay is ready. */
struct overlay {
    struct font font;
    bool is_loaded;
};

struct readings {
    const char *connection;
    float frames_per_s, draw_ms;
    bool is_mouse_on;
};

void overlay_paint(struct overlay *overlay, struct doodle *doodle, const struct decoder *decoder, float lag,
                   const struct readings *readings);
void overlay_free(struct overlay *overlay);
