/* Command lines. One table gives a command its parser, its checks and its --help.
 *
 *     int frames = 0;
 *     const struct flag flags[] = {{"frames", "N", "exit after N", .integer = &frames, .max = 1e9}, {0}};
 *     const char *file = options_parse(&(struct command){"demo", "[FILE]", "Plays.", {flags}}, argc, argv);
 */
#pragma once

#include "proto/base/address.h"
#include "proto/base/bytes.h"

#include <stdbool.h>

enum { EXIT_USAGE = 2, MAX_FLAG_GROUPS = 10 };

struct size {
    int width, height;
};

/* Exactly one of the targets is set. It keeps its value unless the flag is given. */
struct flag {
    const char *name;
    const char *value_name; /* NULL for a switch */
    const char *help;
    bool *on;
    const char **text;
    int *integer;
    double *number;
    struct endpoint *endpoint;
    struct size *size;
    double min, max; /* of an integer, a number or the sides of a size */
};

struct command {
    const char *name;
    const char *operand; /* "LOG" is required, "[SHOW.xml]" optional, NULL not taken */
    const char *summary;
    const struct flag *flags[MAX_FLAG_GROUPS]; /* each ends with a zeroed flag */
    /* Optional: told of each flag that is given, once its value has been checked. A switch has no value. */
    void (*on_flag)(void *context, int group, const struct flag *flag, const char *value);
    void *context;
    /* Optional: takes any operands after the first, with a space between each two. */
    struct buffer *more_operands;
};

/* Returns the operand, or NULL. Exits after --help, --version or wrong usage. */
const char *options_parse(const struct command *command, int argc, char **argv);

/* Reports wrong usage and exits. */
__attribute__((format(printf, 2, 3))) _Noreturn void options_refuse(const char *command_name,
                                                                    const char *format, ...);

void options_print_version(void);
