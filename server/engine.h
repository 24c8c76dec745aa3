/* The one door. Inputs go in, a tick is taken, and a frame comes out.
 *
 * The engine has no socket, file, clock, global or log, and the same inputs give the same bits. So the daemon
 * and `scoot sim` are thin drivers of the same code. Drivers read its fields, and change them only by the
 * calls below. */
#pragma once

#include "server/events.h"
#include "server/track/tracker.h"
#include "server/world/world.h"

enum input_kind {
    INPUT_PACKET,
    INPUT_FAULT, /* bytes that were refused before they became a packet */
    INPUT_CLOCK, /* the local time. Until one comes, the show is open */
};

struct input {
    enum input_kind kind;
    int64_t early_us;      /* how long before the coming tick it arrived */
    struct arrival packet; /* a fault uses its `from` and `door` */
    const struct fault *fault;
    int minute_of_week;
};

struct engine {
    const struct show *show;
    int64_t tick; /* how many have been taken, and so the number of the coming one */
    struct tracker tracker;
    struct world world;
    struct visitors visitors;
    struct events events;
    float node_x[MAX_NODES], node_y[MAX_NODES], node_level[MAX_NODES];
};

/* The show must outlive the engine. `scene` names one to hold in place of the playlist, or is NULL. Returns
 * NULL if there is no such scene. */
struct engine *engine_create(const struct show *show, const char *scene, enum simd simd, struct error *error);
void engine_destroy(struct engine *engine);

/* Returns false if the input was refused, in which case it has been counted and has changed nothing else. */
bool engine_input(struct engine *engine, const struct input *input, struct fault *fault);
void engine_tick(struct engine *engine);

/* What to draw. It points into the engine, and is valid until the next tick. */
struct frame engine_frame(const struct engine *engine);
uint64_t engine_hash(const struct engine *engine);
