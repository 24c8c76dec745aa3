/* One of the programs that `scoot run` starts. It ends when its parent does, however that ends. */
#pragma once

#include "proto/base/error.h"
#include "proto/base/memory.h"

#include <sys/types.h>

/* Set `name` and zero the rest. */
struct program {
    const char *name;                 /* looked for beside this one, unless it is a whole path */
    const char *subcommand, *operand; /* each optional */
    char **arguments;
    size_t count, capacity;
    struct arena arena;
    pid_t pid;  /* 0 unless it is running */
    int status; /* as waitpid() gave it */

    int beats; /* the socket on which it says that it is alive; 0 until it is first started */
    bool was_ever_ready, is_ready;
    int64_t started_us, heard_us;
};

__attribute__((format(printf, 2, 3))) void program_add_argument(struct program *child, const char *format,
                                                                ...);

/* From its next start on, it is given no argument that begins so. */
void program_drop_argument(struct program *child, const char *start);

/* One that has the same name and arguments, and has not been started. */
struct program program_copy(const struct program *model);
bool program_is_like(const struct program *a, const struct program *b);

/* `output_fd` becomes its standard output. */
bool program_start(struct program *child, int output_fd, struct error *error);
/* Takes in its heartbeats, and returns true if they have stopped. */
bool program_has_hung(struct program *child);
/* Returns true, once, when it has ended. */
bool program_has_ended(struct program *child);
/* Whether it ended well; if not, the error says how. */
bool program_succeeded(const struct program *child, struct error *error);
/* Asks it to end if it is running, insists after a while, and waits. */
void program_stop(struct program *child);
void program_free(struct program *child);
