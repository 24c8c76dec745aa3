#include "server/net/lookup.h"

#include "proto/base/memory.h"
#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/net.h"

#include <stdlib.h>

enum { RETRY_S = 1, REFRESH_S = 30 };

struct lookup_request {
    uv_getaddrinfo_t request;
    struct lookup *owner; /* NULL once it has been cancelled */
};

/* A failure keeps the address that was known, since name servers come and go more often than hosts move. */
static void on_found(uv_getaddrinfo_t *request, int status, struct addrinfo *found)
{
    struct lookup *lookup = ((struct lookup_request *)request)->owner;
    if (lookup) {
        lookup->request = NULL;
        lookup->is_known |= status == 0;
        lookup->due_us = clock_now_us() + (lookup->is_known ? REFRESH_S : RETRY_S) * US_PER_SECOND;
        if (status == 0)
            lookup->address = net_choose(found, lookup->endpoint.port);
        else
            error_set(&lookup->problem, "the name cannot be found (%s)", uv_strerror(status));
    }
    uv_freeaddrinfo(found);
    free(request);
}

void lookup_poll(struct lookup *lookup, uv_loop_t *loop, int64_t now_us)
{
    if (lookup->request || now_us < lookup->due_us)
        return;
    struct host host;
    if (host_parse(lookup->endpoint.host, &host)) {
        lookup->address = (struct address){host, lookup->endpoint.port};
        lookup->is_known = true;
        lookup->due_us = INT64_MAX;
        return;
    }
    struct lookup_request *request = memory_zeroed(1, sizeof *request);
    request->owner = lookup;
    if (uv_getaddrinfo(loop, &request->request, on_found, lookup->endpoint.host, NULL,
                       &(struct addrinfo){.ai_socktype = SOCK_STREAM}) == 0)
        lookup->request = request;
    else
        free(request);
}

void lookup_cancel(struct lookup *lookup)
{
    if (!lookup->request)
        return;
    lookup->request->owner = NULL;
    uv_cancel((uv_req_t *)&lookup->request->request);
    lookup->request = NULL;
}
