/* What the daemon's HTTP port answers. The daemon knows nothing of it. */
#pragma once

#include "server/daemon/daemon.h"
#include "server/web/access.h"
#include "server/web/server.h"

/* A zeroed one is closed. */
struct site {
    struct daemon *daemon;
    struct web *web;
    struct access access;
    struct buffer sketch;
    int64_t sketch_tick;
    uint64_t told_revision;
};

/* It must not move from here on. */
bool site_open(struct site *site, struct daemon *daemon, struct error *error);
/* Call with the site after every tick. */
void site_tick(void *context);
/* Close it, let the loop finish, then free it. */
void site_close(struct site *site);
void site_free(struct site *site);

struct web_handlers site_handlers(struct site *site);
