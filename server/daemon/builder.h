/* Sets the words and builds the layers that the engine's draft lacks, on another thread, and then puts that
 * draft on stage. Edits that come meanwhile wait their turn together, so of a fader's many values only the
 * latest is built.
 */
#pragma once

#include "server/engine/engine.h"

#include <uv.h>

/* Set the first four fields, and zero the rest. It must not move, and must outlive the loop. */
struct builder {
    uv_loop_t *loop;
    const struct engine *engine;
    input_handler *on_input;
    void *context;

    uv_work_t work;
    struct show *unset,
        *typeset; /* the worker's, while there is the first: a draft, and the same with its words */
    struct error refusal;
    uint64_t refused_meaning;
    struct workshop *workshop; /* the worker's, while there is one */
    uint64_t planned_at;       /* the engine's `stagings` */
    atomic_bool is_closed;
};

/* Call after every tick. */
void builder_poll(struct builder *builder);
/* What is being built is given up. */
void builder_close(struct builder *builder);
