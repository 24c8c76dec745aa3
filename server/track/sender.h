/* One tracker as it is heard: its points, and the rules by which they show and hide. */
#pragma once

#include "proto/base/address.h"
#include "server/show/show.h"
#include "server/track/dialect.h"
#include "server/track/nodes.h"

enum { MAX_SENDER_NAME = 96 };

/* When an input arrived: before which tick, and at what time on the engine's clock. */
struct moment {
    int64_t tick;
    int64_t time_us;
};

struct channel {
    bool has_roll, has_ended;
    int64_t ended_number;
    int64_t last_number; /* of the latest frame accepted; 0 if none */
    int64_t last_tick;
};

struct sender {
    const struct dialect *dialect;
    const struct show_source *source;
    struct address address;     /* of its latest packet */
    char name[MAX_SENDER_NAME]; /* what it calls itself, if anything */
    char label[128];            /* what we call it */

    int64_t heard_tick;
    uint64_t packets, late_frames;

    struct nodes *nodes;
    vec2 stage_px;
    struct channel channels[MAX_CHANNELS];
    struct point_table table;
};

/* The source and the nodes must outlive it. */
struct sender *sender_create(const struct dialect *dialect, const struct show_source *source,
                             struct address address, struct nodes *nodes, vec2 stage_px);
/* Hides its points. */
void sender_destroy(struct sender *sender);

/* Acts on the reports of one packet, all of them or none. */
bool sender_hear(struct sender *sender, const struct report *reports, size_t count, struct moment now,
                 struct fault *fault);

/* Hides what has been silent for too long. */
void sender_tick(struct sender *sender, int64_t tick);

/* How many of its points are hidden because their value repeats. */
size_t sender_count_frozen(const struct sender *sender);
