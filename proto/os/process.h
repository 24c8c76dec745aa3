/* Starts another program. The caller owns the child, and waits for it with waitpid().
 *
 * Every child leads a process group of its own, so Ctrl-C reaches only the parent, which ends its children in
 * order. */
#pragma once

#include <pthread.h>
#include <sys/types.h>

enum process_bond {
    PROCESS_FINISHES_ALONE, /* it may outlive its parent */
    PROCESS_DIES_WITH_PARENT,
    PROCESS_DETACHED, /* a session of its own, in which no signal is ignored; it reads from /dev/null */
};

struct process_plan {
    const char *const *arguments; /* ends with NULL; the first is the program, looked for in PATH */
    const char *const *variables; /* "NAME=value" sets one and "NAME" unsets it; ends with NULL; optional */
    const char *folder;           /* to work in; optional */
    int input_fd, output_fd;      /* its standard input and output; 0 leaves it the parent's */
    enum process_bond bond;
};

/* Returns the child's id, which is also its group's. Returns 0, with errno set, if the program cannot be run.
 */
pid_t process_start(const struct process_plan *plan);

/* One that takes no signals, which are the main thread's business. */
pthread_t thread_start(void *(*work)(void *context), void *context);
