/* Keeps programs running: one that dies or hangs is started again, after a wait that grows while it keeps
 * failing. One that ends well was stopped on purpose, and takes the others with it. */
#pragma once

#include "proto/os/log.h"
#include "proto/stream/frame.h"
#include "tools/cli/program.h"

#include <signal.h>

struct charge {
    struct program program;
    bool has_an_end;   /* it has a job to finish: it is not restarted, and the others wait for it */
    bool is_latecomer; /* it joined a running show, which its failure must not end */
    int64_t due_us;    /* for its restart; 0 if none is due */
    int failures;
    struct throttle news;
};

/* The first charge is the daemon. A zeroed supervisor has none. */
struct supervisor {
    struct charge charges[MAX_SCREENS + 2];
    size_t count;
    sigset_t signals;
    void (*review)(void *context); /* optional: called a few times a second, and may change the charges */
    void *context;
};

/* Call before any is started. */
void supervisor_take_signals(struct supervisor *supervisor);
/* Takes over a program that has yet to be started. */
struct charge *supervisor_add(struct supervisor *supervisor, struct program program);
/* Takes over `wanted`, and makes them the only programs of that name. One that is running already is left
 * alone. */
void supervisor_replace(struct supervisor *supervisor, const char *name, struct program *wanted,
                        size_t count);
/* Returns after a stop, on purpose or by the time, or after a failure that restarting cannot cure. */
bool supervisor_watch(struct supervisor *supervisor, double seconds, struct error *error);
/* Stops and frees them, the last first. Returns `ok`, unless one then fails. */
bool supervisor_stop(struct supervisor *supervisor, bool ok, struct error *error);
