/* Says why nothing moves. A reason is something wrong; a note explains something that may well be right. */
#pragma once

#include "server/daemon/keeper.h"
#include "server/daemon/links.h"
#include "server/daemon/sensors.h"
#include "server/outputs/lights.h"
#include "server/outputs/projectors.h"
#include "server/outputs/renderers.h"
#include "server/record/recorder.h"

enum { HEALTH_MAX_SENTENCES = 16 };

struct sentences {
    struct error items[HEALTH_MAX_SENTENCES];
    size_t count;
};

/* When the list is full, the last sentence is overwritten. */
static inline struct error *sentences_add(struct sentences *sentences)
{
    sentences->count += sentences->count < HEALTH_MAX_SENTENCES;
    return &sentences->items[sentences->count - 1];
}

struct health {
    struct sentences reasons, notes;
};

/* What the daemon knows and the engine does not. */
struct surroundings {
    int osc_port, xml_port;
    bool is_loopback_only;
    struct optional_host absent_host; /* set if it listens on an address that the machine lacks */
    const struct links *links;        /* optional */
    const struct sensors *sensors;    /* optional */
    const struct renderers *renderers;
    bool is_supervised;
    bool is_dropping_ticks;
    struct recorder_status recording;
    struct keeper_status keeping;
    struct error memo_problem, ledger_problem, ledger_damage;
    const struct lights *lights;         /* optional */
    const struct projectors *projectors; /* optional */
    bool spares_equipment;
};

void health_assess(struct health *health, const struct engine *engine,
                   const struct surroundings *surroundings);
