/* Runs the show's hook when the health verdict has changed: one at a time, and the next is told how things
 * are by then. A zeroed one is ready, and takes all to be well. */
#pragma once

#include "proto/os/log.h"

#include <stdbool.h>
#include <uv.h>

struct hook {
    bool knows_unwell;
    pid_t pid;          /* while one runs */
    uv_signal_t *watch; /* for its end */
    int seconds;
    struct throttle complaints;
};

/* Call once a second. Returns whether it is time for hook_run(). */
bool hook_poll(struct hook *hook, bool is_unwell);
/* `reasons` has one on each line, and is empty if all is well. `command` and `show_path` may be NULL. */
void hook_run(struct hook *hook, const char *command, const char *reasons, const char *show_path,
              uv_loop_t *loop);
/* One that is running is left to finish. */
void hook_close(struct hook *hook);
