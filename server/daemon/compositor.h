/* Sets the engine's captions in type, on another thread. Of a value that keeps changing, the latest is set
 * whenever the one before is done. */
#pragma once

#include "server/driver/words.h"

#include <uv.h>

/* Set the first two fields, and zero the rest. It must not move, and must outlive the loop. */
struct compositor {
    uv_loop_t *loop;
    struct engine *engine;

    uv_work_t work;
    struct word_order order; /* the worker's, while it lists any */
    int64_t next_tick;
};

/* Call after every tick. */
void compositor_poll(struct compositor *compositor);
