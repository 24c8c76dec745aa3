/* The connections that a show asks for beyond the daemon's own ports: its sources' ports, groups and servers,
 * and its listeners. */
#pragma once

#include "server/inputs/dialer.h"
#include "server/outputs/announcer.h"

struct inlet {
    int number;
    struct address address; /* its host is a multicast group's, if it has one */
    bool is_group, is_open;
    struct port port;
    int group_fd;
};

struct links {
    uv_loop_t *loop;
    struct intake *intake;
    struct inlet *inlets;
    struct dialer *dialers;
    struct announcer *announcers;
    size_t inlet_count, dialer_count, announcer_count;
    struct optional_host host;
    struct error problem;
    uint64_t origin; /* a hash of the settings that they were opened with */
};

/* They copy what they need of the show. A port that cannot be had is named in `problem`, and tried again. */
struct links *links_open(const struct show *show, struct optional_host host, uv_loop_t *loop,
                         struct intake *intake, struct websockets *websockets);
/* Whether this show asks for the same. */
bool links_match(const struct links *links, const struct show *show);
/* Call after every tick. */
void links_tick(struct links *links, const struct engine *engine);
/* Frees them. Listeners hear that the visitors have left, unless `next` sends to them too. It may be NULL. */
void links_close(struct links *links, const struct engine *engine, const struct show *next);
