/* The live driver of the engine: it joins the ports, the tick, the renderers and the web server on one loop.
 */
#pragma once

#include "proto/os/heartbeat.h"
#include "server/io/builder.h"
#include "server/io/health.h"
#include "server/io/keeper.h"
#include "server/io/ledger.h"
#include "server/io/memo.h"
#include "server/io/renderers.h"
#include "server/io/ticker.h"
#include "server/io/verdict.h"
#include "server/io/web/access.h"
#include "server/io/web/server.h"
#include "server/record/recorder.h"

enum { PORT_OSC, PORT_XML, PORT_STREAM, PORT_HTTP, PORT_COUNT };

struct daemon_config {
    struct show_listen listen;
    const char *show_path;     /* NULL for the built-in show */
    const char *record_folder; /* optional */
    struct error refusal;      /* why the show is the last good one, and not the file's; or empty */
    bool has_run_before;       /* it then starts even if something that it needs is missing for now */
};

struct daemon {
    struct engine *engine;
    struct daemon_config config;
    uv_loop_t loop;
    uv_signal_t signals[3];
    struct port ports[PORT_COUNT];
    struct intake *intake;
    struct links *links;
    uint64_t links_show; /* the engine's `stagings` when the links were last checked */

    struct renderers renderers;
    struct recorder *recorder;
    struct keeper *keeper;
    struct builder builder;
    struct memo *memo;

    struct ticker ticker;
    struct heartbeat heartbeat;
    struct verdict verdict;
    struct ledger ledger;
    struct throttle refusals[FAULT_KIND_COUNT];

    struct web *web;
    struct access access;
    struct buffer view;
    int64_t view_tick;
    uint64_t told_revision;
};

/* Runs until SIGINT or SIGTERM. Returns false if it could not start. */
bool daemon_run(struct engine *engine, const struct daemon_config *config, struct error *error);

/* The way to the engine's door: it stamps the input, and records it. */
bool daemon_input(struct daemon *daemon, struct input *input, struct fault *fault);
/* The same, logging a refusal. An input_handler. */
void daemon_take(void *context, struct input *input);
void daemon_assess(const struct daemon *daemon, struct health *health);
