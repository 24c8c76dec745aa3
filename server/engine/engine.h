/* The one door. Inputs go in, a tick is taken, and a frame and events come out.
 *
 * The engine has no socket, file, clock, global or log, and the same inputs give the same bits. So the
 * daemon, `scoot sim`, `scoot verify` and `scoot rehearse` are thin drivers of the same code. Drivers read
 * its fields, and change them only by the calls below. */
#pragma once

#include "server/engine/events.h"
#include "server/track/tracker.h"
#include "server/world/world.h"

/* Raise it with any change to what the same inputs give, or to what a snapshot holds. A recording's hashes
 * and snapshots count only in the revision that made them. */
enum { ENGINE_REVISION = 1 };

enum input_kind {
    INPUT_PACKET,  /* from a tracker, or from a controller on a host that the show allows */
    INPUT_CONTROL, /* a packet from a controller that the driver vouches for */
    INPUT_FAULT,   /* bytes that were refused before they became a packet */
    INPUT_CLOCK,   /* the local time. Until one comes, the show is open */
    INPUT_SHOW,    /* a new draft, in place of all the edits so far */
    INPUT_STAGE, /* a draft whose layers are built, and which goes on stage. Later edits stay in the draft */
};

struct input {
    enum input_kind kind;
    int64_t early_us;      /* how long before the coming tick it arrived */
    struct arrival packet; /* a fault uses its `from` and `inlet` */
    const struct fault *fault;
    int minute_of_week;
    struct show *show;         /* which the engine takes over */
    struct workshop *workshop; /* from world_plan(), since the last change on stage. It stays the caller's */
};

/* How a driver's parts hand it inputs. The input is valid during the call, which sets its time. */
typedef void input_handler(void *context, struct input *input);

struct engine {
    struct show *show;  /* the one on stage. Any input may replace it */
    struct show *draft; /* the one that edits apply to. It is another only while it lacks layers */
    uint64_t show_changes, stagings; /* how often the draft has been replaced, and the show */
    /* A driver that builds layers on a worker sets this. Without it, an input builds what it needs at once.
     */
    bool has_builder;
    int64_t tick; /* how many have been taken, and so the number of the coming one */
    struct tracker tracker;
    struct world world;
    struct aids aids;
    bool only_tracks; /* a driver that wants nothing but the visitors may set this, and the world stands still
                       */

    struct visitors visitors;
    struct events events;
    float node_x[MAX_NODES], node_y[MAX_NODES], node_level[MAX_NODES];
    struct packet packet;
};

/* It takes over the show. `scene` names one to hold in place of the playlist, or is NULL. Returns NULL if
 * there is no such scene. */
struct engine *engine_create(struct show *show, const char *scene, enum simd simd, struct error *error);
void engine_destroy(struct engine *engine);

/* Returns false if the input was refused, in which case it has been counted and has changed nothing else. */
bool engine_input(struct engine *engine, const struct input *input, struct fault *fault);
void engine_tick(struct engine *engine);

/* What to draw. It points into the engine, and is valid until the next input or tick. */
struct frame engine_frame(const struct engine *engine);
uint64_t engine_hash(const struct engine *engine);

/* Saves all but the show; or restores it into a new engine that has the same show. After a failure that
 * engine can only be destroyed. */
void engine_archive(struct engine *engine, struct archive *archive);
/* The same in any two programs that can exchange snapshots and compare hashes. */
uint64_t engine_signature(void);

/* In control.c. */
bool control_claims(const struct message *message);
/* Acts on all of a packet's control messages, or none. A change of parameters is returned in *changed. */
bool control_apply(struct engine *engine, const struct packet *packet, struct show **changed,
                   struct error *error);
