/* Watches the health verdict. A change counts once it has held, and each reason is logged once. A zeroed one
 * is ready. */
#pragma once

#include "proto/os/log.h"
#include "server/daemon/health.h"

/* A reason that stands, known by how it begins. */
struct standing {
    uint64_t kind;
    bool is_logged;
};

struct verdict {
    bool is_unwell, log_knows_unwell;
    struct standing reasons[HEALTH_MAX_SENTENCES];
    size_t reason_count;
    int seconds_in_doubt;
    struct throttle news;
};

/* Call once a second. Returns false while health says otherwise than the verdict. */
bool verdict_review(struct verdict *verdict, const struct health *health);
