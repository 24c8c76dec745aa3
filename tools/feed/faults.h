/* What goes wrong with real trackers and networks, at random but by seed. Chances are for each frame or
 * packet. */
#pragma once

#include "proto/base/random.h"
#include "tools/feed/feed.h"

#define FAULT_NAMES "jitter, loss, reordering, duplicates, frozen, swaps, blips, restarts, garbage"

/* Set `emit` and `context`, and zero the rest: there are then no faults. */
struct faults {
    unsigned kinds;
    struct random random;
    packet_handler *emit;
    void *context;

    struct positions distorted;
    struct spell {
        struct position position;
        int32_t other_id;
        int frames_left;
    } frozen, swapped, blip;
    int frames_down; /* until a restarting tracker is back */

    struct buffer held; /* a packet that is to be overtaken */
};

/* `list` has names divided by commas, or is "all". */
bool faults_choose(struct faults *faults, const char *list, uint64_t seed, struct error *error);
void faults_free(struct faults *faults);

/* Returns what the tracker sees, valid until the next call, or NULL while it is down. */
const struct positions *faults_distort(struct faults *faults, const struct positions *truth,
                                       bool *has_restarted);
/* A packet_handler: the network between the tracker and `emit`. */
void faults_pass(void *context, enum packet_format format, const uint8_t *data, size_t size);
