/* Keeps the show's projectors on or off, by its hours. Each has a thread that calls on it, so that one which
 * is slow or absent holds up nothing else. */
#pragma once

#include "server/engine/engine.h"
#include "server/outputs/pjlink.h"

/* Set the first three fields, and zero the rest. */
struct projectors {
    const char *show_path; /* may be NULL */
    input_handler *on_input;
    void *context;

    struct attendant *attendants[MAX_PROJECTORS]; /* in the show's order */
    size_t count;
};

struct projector_view {
    const char *name;
    bool wants_on;
    int64_t unmet_s; /* for how long it has not been as wanted */
    struct pjlink_state state;
};

/* Call several times a second. */
void projectors_poll(struct projectors *all, const struct engine *engine, int64_t utc_s);
struct projector_view projectors_view(const struct projectors *all, size_t index);
/* They are left as they are. */
void projectors_close(struct projectors *all);

/* Whether the show is open at some time in so many minutes, by the machine's time zone. */
bool show_opens_within(const struct show *show, int64_t utc_s, int minutes);
