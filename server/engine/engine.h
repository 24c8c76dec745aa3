/* The one door. Inputs go in, a tick is taken, and a frame and events come out.
 *
 * The engine has no socket, file, clock, global or log, and the same inputs give the same bits. So the
 * daemon, `scoot sim`, `scoot verify` and `scoot rehearse` are thin drivers of the same code. What it shows
 * of itself is read-only, and valid until the next input or tick. */
#pragma once

#include "proto/base/simd.h"
#include "proto/stream/event.h"
#include "proto/wire/packet.h"
#include "server/logic/deed.h"
#include "server/show/path.h"
#include "server/track/arrival.h"
#include "server/track/census.h"
#include "server/world/script/view.h"
#include "server/world/script/watch.h"
#include "server/world/visitors.h"

/* Of the physics. Raise it with any change to what the same inputs give. */
enum { ENGINE_REVISION = 2 };

struct engine;
struct workshop;
struct word_order;

struct engine_config {
    enum simd simd;
    const char *scene; /* optional: one to hold, in place of the playlist */
    int64_t first_tick;
    bool only_tracks; /* the world stands still, for a driver that wants nothing but the visitors */
    bool has_builder; /* the driver builds layers. Otherwise an input builds what it needs at once */
    struct watch watch;
};

/* It takes over the show. Returns NULL if there is no such scene. */
struct engine *engine_create(struct show *show, struct engine_config config, struct error *error);
void engine_destroy(struct engine *engine);

enum input_kind {
    INPUT_PACKET,  /* from a tracker, or from a controller on a host that the show allows */
    INPUT_CONTROL, /* a packet from a controller that the driver vouches for */
    INPUT_FAULT,   /* bytes that were refused before they became a packet */
    INPUT_CLOCK,   /* the local time. Until one comes, the show is open */
    INPUT_SHOW,    /* a new draft, in place of all the edits so far */
    INPUT_STAGE, /* a draft whose layers are built, and which goes on stage. Later edits stay in the draft */
    INPUT_LEAP,  /* to another tick, over a hole in a recording. The tracking starts afresh */
    INPUT_HANG_UP, /* a tracker's connection has ended */
    INPUT_STOP,    /* a script ran out of memory or time in the coming tick, when that was recorded */
};

struct input {
    enum input_kind kind;
    int64_t early_us;      /* how long before the coming tick it arrived */
    struct arrival packet; /* a fault and a hang-up use its `from` and `inlet` */
    const struct fault *fault;
    int local_minute;
    struct show *show;         /* which the engine takes over */
    struct workshop *workshop; /* from engine_plan(), since the last change on stage. It stays the caller's */
    int64_t tick;
    struct script_stop stop;
};

/* How a driver's parts hand it inputs. The input is valid during the call, which sets its time. */
typedef void input_handler(void *context, struct input *input);

/* Returns false if the input was refused, in which case it has been counted and has changed nothing else. */
bool engine_input(struct engine *engine, const struct input *input, struct fault *fault);
void engine_tick(struct engine *engine);

/* Orders for the layers that a show lacks, for INPUT_STAGE. The caller destroys it. */
struct workshop *engine_plan(const struct engine *engine, const struct show *show);

/* Lists the captions that wait to be set in type, and takes them back once they are. That changes only what
 * is drawn, so it is no input, and a driver that draws nothing need not do it. */
void engine_order_words(const struct engine *engine, struct word_order *order);
void engine_take_words(struct engine *engine, const struct word_order *order);

/* What to draw, and what happened in the last tick. */
struct frame engine_frame(const struct engine *engine);
struct event_list engine_events(const struct engine *engine);
struct deed_list engine_deeds(const struct engine *engine);
/* The events that there would be if everybody left now, for a listener who is about to hear no more. */
void engine_farewell(const struct engine *engine, void (*say)(void *context, const struct event *event),
                     void *context);

/* How many ticks have been taken, and so the number of the coming one. */
int64_t engine_now(const struct engine *engine);
/* The show on stage, with its live values; and the one that edits apply to, which is another while it lacks
 * layers. */
const struct show *engine_show(const struct engine *engine);
const struct show *engine_draft(const struct engine *engine);
const struct visitors *engine_visitors(const struct engine *engine);
int engine_zone_count(const struct engine *engine, size_t zone);

/* What is on stage, and why. */
struct desk {
    const char *scene;
    const char *held_scene; /* NULL while the playlist chooses */
    bool is_blacked_out, is_open, is_idle;
    struct aids aids;
    int local_minute;
    float brightness;
};
struct desk engine_desk(const struct engine *engine);

/* How often each has changed, for those who keep something that follows from it. */
struct changes {
    uint64_t drafts, stagings, live_values;
};
struct changes engine_changes(const struct engine *engine);

/* The parameters that have live values. False past the last. */
bool engine_live_value(const struct engine *engine, size_t index, const char **address, struct part *part);

/* The address of the first live value that came from outside, or NULL; and how many did. */
const char *engine_foreign_value(const struct engine *engine, size_t *count);

/* Of the show's rule with that index. */
struct rule_view {
    uint64_t times;
    int64_t last_tick;
    bool is_waiting;
};
struct rule_view engine_rule(const struct engine *engine, size_t index);
/* When actions were last held back, and why. */
const struct occasion *engine_runaway(const struct engine *engine);

/* Those of all the scenes. False past the last. */
bool engine_script(const struct engine *engine, size_t index, struct script_view *view);

struct census engine_census(const struct engine *engine);
/* A point that is excluded counts if it has been heard since that tick. */
struct sender_view engine_sender(const struct engine *engine, size_t index, int64_t since_tick);
struct node_view engine_node(const struct engine *engine, int slot);

/* The layers of the scene on stage. False past the last. */
struct layer_view {
    const char *name;
    struct points objects;
    const uint32_t *numbers; /* optional: each object's, in the order in which the show gives them */
    const struct batch *batches;
    size_t batch_count;
};
bool engine_layer(const struct engine *engine, size_t index, struct layer_view *view);

uint64_t engine_hash(const struct engine *engine);

/* Appends a snapshot of all but the show and the statistics. */
void engine_save(const struct engine *engine, struct buffer *out);

enum restoration {
    RESTORED,
    RESTORED_IN_PART, /* what this release makes differently has started afresh */
    NOT_RESTORED,     /* it is damaged, and the engine can only be destroyed */
};
/* Into a new engine, which has the same show. */
enum restoration engine_restore(struct engine *engine, struct reader snapshot);
