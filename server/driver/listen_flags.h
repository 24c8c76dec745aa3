/* The flags that override a show's <listen>, for scootd and for `scoot run`, which hands them on. */
#pragma once

#include "proto/os/options.h"
#include "server/show/show.h"

enum { LISTEN_PORT_FLAGS = 4 };

struct listen_flags {
    const char *bind;
    int ports[LISTEN_PORT_FLAGS]; /* -1 where not given */
    struct flag table[LISTEN_PORT_FLAGS + 2];
};

/* The table points into the struct, which must not move from here on. */
void listen_flags_init(struct listen_flags *flags);

/* What the show says, overridden by the flags. Exits if --bind is not an address. */
struct show_listen listen_flags_apply(const struct listen_flags *flags, const struct show *show,
                                      const char *command);
