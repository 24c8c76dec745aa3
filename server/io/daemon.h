/* The live driver of the engine: it joins the ports, the tick, the renderers and the web server on one loop.
 */
#pragma once

#include "server/io/health.h"
#include "server/io/links.h"
#include "server/io/renderers.h"
#include "server/io/ticker.h"

enum { PORT_OSC, PORT_XML, PORT_STREAM, PORT_HTTP, PORT_COUNT };

struct daemon {
    struct engine *engine;
    struct show_listen listen;
    uv_loop_t loop;
    uv_signal_t signals[2];
    struct port ports[PORT_COUNT];
    struct intake *intake;
    struct links *links;
    struct renderers renderers;
    struct web *web;
    struct ticker ticker;
    struct throttle refusals[FAULT_KIND_COUNT], verdicts;
    bool was_unwell;
};

/* Runs until SIGINT or SIGTERM. Returns false if it could not start. */
bool daemon_run(struct engine *engine, const struct show_listen *listen, struct error *error);

void daemon_assess(const struct daemon *daemon, struct health *health);
