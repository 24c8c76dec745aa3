/* What a script shows of itself, until the next input or tick. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct script_view {
    const char *scene, *name, *file;
    bool is_on_stage;
    const char *problem; /* why it last stopped, with the file and line; or empty once that is forgiven */
    bool is_stopped;
    uint32_t stops;
    float tick_us;
    size_t bytes;

    /* Of the last tick. */
    const char *printed; /* lines */
    bool stop_is_news;
    bool stop_is_foreign; /* it was for memory or time, so a recording must have it as an input before that
                             tick */
};

struct script_stop {
    const char *scene, *layer, *cause;
};

/* For the world. In layers/script.c. */
struct layer;
struct script_view layer_view_script(const struct layer *layer, bool is_on_stage);
void layer_doom_script(struct layer *layer, const char *cause);
