/* A host's address, kept up to date without ever making the loop wait. */
#pragma once

#include "proto/base/address.h"
#include "proto/base/error.h"

#include <uv.h>

/* Set `endpoint`, and zero the rest. It must not move while it is in use. */
struct lookup {
    struct endpoint endpoint;
    bool is_known;
    struct address address;
    struct error problem; /* while it is not known */

    int64_t due_us;
    struct lookup_request *request;
};

/* Call it often. It starts a new search when one is due. */
void lookup_poll(struct lookup *lookup, uv_loop_t *loop, int64_t now_us);
/* After this it may be freed at once. */
void lookup_cancel(struct lookup *lookup);
