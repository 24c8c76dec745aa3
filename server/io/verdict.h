/* Watches the health verdict. A change that holds runs the show's hook, and each reason is logged once. A
 * zeroed one is ready.
 */
#pragma once

#include "proto/os/log.h"
#include "server/io/health.h"

/* A reason that stands, known by how it begins. */
struct standing {
    uint64_t kind;
    bool is_logged;
};

struct verdict {
    bool is_unwell, hook_knows_unwell, log_knows_unwell;
    struct standing reasons[HEALTH_MAX_SENTENCES];
    size_t reason_count;
    int seconds_in_doubt, hook_seconds;
    uv_process_t *hook; /* while one runs */
    struct throttle news, complaints;
};

/* Call once a second. `show_path` may be NULL. */
void verdict_review(struct verdict *verdict, const struct health *health, const struct show *show,
                    const char *show_path, uv_loop_t *loop);
/* A hook that is running is left to finish. */
void verdict_close(struct verdict *verdict);
