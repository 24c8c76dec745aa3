/* The live driver of the engine: it joins the ports, the tick and the outputs on one loop. */
#pragma once

#include "proto/os/heartbeat.h"
#include "server/daemon/builder.h"
#include "server/daemon/clerk.h"
#include "server/daemon/compositor.h"
#include "server/daemon/damper.h"
#include "server/daemon/health.h"
#include "server/daemon/history.h"
#include "server/daemon/keeper.h"
#include "server/daemon/memo.h"
#include "server/daemon/ticker.h"
#include "server/daemon/undo.h"
#include "server/daemon/verdict.h"
#include "server/outputs/hook.h"
#include "server/outputs/renderers.h"
#include "server/record/recorder.h"

enum { PORT_OSC, PORT_XML, PORT_STREAM, PORT_HTTP, PORT_COUNT };

struct daemon_config {
    struct show_listen listen;
    const char *show_path;     /* NULL for the built-in show */
    const char *record_folder; /* optional */
    struct error refusal;      /* why the show is the last good one, and not the file's; or empty */
    struct error remark;       /* for the operator, or empty */
    bool has_run_before;       /* it then starts even if something that it needs is missing for now */
    bool spares_equipment;     /* it works no light and no projector */
};

struct daemon {
    struct engine *engine;
    struct daemon_config config;
    uv_loop_t loop;
    uv_signal_t signals[3];
    struct port ports[PORT_COUNT];
    struct intake *intake;
    struct websockets websockets;
    struct links *links;
    struct sensors sensors;
    uint64_t links_show; /* the engine's `stagings` when the links were last checked */

    struct renderers renderers;
    struct lights lights;
    struct projectors projectors;
    struct recorder *recorder;
    struct keeper *keeper;
    struct builder builder;
    struct compositor compositor;
    struct damper damper;
    struct undo undo;
    struct memo *memo;
    int64_t started_us; /* of UTC. It tells this run from the last */

    struct ticker ticker;
    struct heartbeat heartbeat;
    struct verdict verdict;
    struct hook hook;
    struct history history;
    struct clerk clerk;
    struct throttle refusals[FAULT_KIND_COUNT];

    void (*after_tick)(void *context);
    void *after_tick_context;
};

/* Binds the ports. The HTTP port is left for the caller to serve. Whether or not this succeeds: close what
 * else is on the loop, close the daemon, which lets the loop finish, and free it. It must not move meanwhile.
 */
bool daemon_open(struct daemon *daemon, struct engine *engine, const struct daemon_config *config,
                 struct error *error);
/* Runs until SIGINT or SIGTERM. Returns false if it could not start. */
bool daemon_run(struct daemon *daemon, void (*after_tick)(void *context), void *context, struct error *error);
void daemon_close(struct daemon *daemon);
void daemon_free(struct daemon *daemon);

/* The way to the engine's door: it stamps the input, and records it. */
bool daemon_input(struct daemon *daemon, struct input *input, struct fault *fault);
/* An input_handler: the same, but it logs a refusal, keeps back a sensor's word on itself, and lets the
 * damper delay a control. */
void daemon_take(void *context, struct input *input);
/* Past the damper. */
void daemon_take_now(void *context, struct input *input);
/* Takes back the latest edit. False if there is none. */
bool daemon_undo(struct daemon *daemon);
void daemon_assess(const struct daemon *daemon, struct health *health);
bool daemon_is_loopback_only(const struct daemon *daemon);
