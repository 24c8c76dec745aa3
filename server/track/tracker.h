/* Packets in, nodes out. It hands each to its sender, and keeps the counts that say why nothing moves. */
#pragma once

#include "proto/base/snapshot.h"
#include "server/track/census.h"
#include "server/track/roster.h"
#include "server/track/routing.h"
#include "server/track/unmapped.h"

struct tracker {
    struct nodes nodes;
    struct roster roster;

    uint64_t packets, ignored, rejected;
    uint64_t rejected_by_kind[FAULT_KIND_COUNT];
    struct occasion last_accepted, last_ignored, last_rejected;
    const struct show_source *last_source;      /* of the last packet accepted. A mouse's do not count */
    int64_t source_heard_tick[MAX_SENDERS + 1]; /* by the source's number; 0 if it never was */
    struct strays strays;

    const struct show *show;
    struct reports reports;
};

/* The show must outlive the tracker, which must not move. */
void tracker_init(struct tracker *tracker, const struct show *show);
void tracker_free(struct tracker *tracker);

/* Changes to another show. Senders stay, under the sources that now apply to them. */
void tracker_follow(struct tracker *tracker, const struct show *show, int64_t tick);
/* Restoring needs a tracker that has heard nothing. In tracker_archive.c. */
void tracker_snapshot(struct tracker *tracker, struct snapshot *snapshot);

/* A refused packet is counted, and changes nothing else. */
bool tracker_receive(struct tracker *tracker, const struct packet *packet, const struct arrival *arrival,
                     struct moment now, struct fault *fault);
/* Counts input that was refused before it became a packet. */
void tracker_refuse(struct tracker *tracker, const struct arrival *arrival, const struct fault *fault,
                    int64_t tick);

void tracker_tick(struct tracker *tracker, int64_t tick);

/* In census.c. */
struct census tracker_census(const struct tracker *tracker);
struct sender_view tracker_view_sender(const struct tracker *tracker, size_t index, int64_t since_tick);
struct node_view tracker_view_node(const struct tracker *tracker, int slot);
