/* Says why nothing moves. A reason is something wrong; a note explains something that may well be right. */
#pragma once

#include "server/io/links.h"
#include "server/io/renderers.h"

enum { HEALTH_MAX_SENTENCES = 16 };

struct sentences {
    struct error items[HEALTH_MAX_SENTENCES];
    size_t count;
};

struct health {
    struct sentences reasons, notes;
};

/* What the daemon knows and the engine does not. */
struct surroundings {
    int osc_port, xml_port;
    bool is_loopback_only;
    const struct links *links; /* optional */
    const struct renderers *renderers;
    bool is_supervised;
    bool is_dropping_ticks;
    struct error recording, reloading; /* the problem with each, if there is one */
    struct error remark;
};

void health_assess(struct health *health, const struct engine *engine,
                   const struct surroundings *surroundings);
