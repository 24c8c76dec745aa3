/* Watches the health verdict. A change that holds is logged, and runs the show's hook. A zeroed one is ready.
 */
#pragma once

#include "proto/os/log.h"
#include "server/io/health.h"

struct verdict {
    bool is_unwell, hook_knows_unwell;
    int seconds_in_doubt, hook_seconds;
    uv_process_t *hook; /* while one runs */
    struct throttle news, complaints;
};

/* Call once a second. `show_path` may be NULL. */
void verdict_review(struct verdict *verdict, const struct health *health, const struct show *show,
                    const char *show_path, uv_loop_t *loop);
/* A hook that is running is left to finish. */
void verdict_close(struct verdict *verdict);
