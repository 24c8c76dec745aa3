/* A dialect is one kind of tracker's way of speaking: a file in dialects/ and a row in dialect.c. */
#pragma once

#include "server/track/report.h"

struct dialect {
    enum dialect_kind kind;
    const char *name;
    bool keeps_its_port; /* so that two on one host can be told apart */

    /* When a node hides, unless the show's source says otherwise. */
    int repeats; /* 0: never by repeating */
    float timeout_s;
    bool speaks_for_all; /* any word from the sender keeps all its nodes alive */

    /* Returns false, having done nothing, if the message is not in this dialect. */
    bool (*translate)(struct translation *t);
};

extern const struct dialect *const DIALECTS[DIALECT_COUNT];

/* Replaces `reports` with what the packet says. Messages in no dialect are passed over. `mapped` lists the
 * sources whose maps are to be tried first, and ends with NULL. */
bool dialect_translate(const struct packet *packet, const struct show_source *const *mapped,
                       struct reports *reports, struct fault *fault);
