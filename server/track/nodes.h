/* The tracking nodes: a fixed number of slots, one for each visitor who acts on the show. A newcomer who
 * finds them all taken waits in line; nobody is evicted. Several senders' sightings may share one node. */
#pragma once

#include "server/show/show.h"
#include "server/track/census.h"
#include "server/track/point.h"

enum { MAX_MERGED = 8 };

struct node {
    int64_t visitor; /* ours, from 1, never reused; 0 while the slot is free */
    char source[MAX_LABEL_BYTES];
    int64_t id; /* that source's */

    vec2 raw_px;
    struct one_euro filter;
    vec2 position_px;
    vec2 previous_px; /* a tick ago */
    vec2 velocity_px_s;
    bool is_new; /* it has not been through a tick */
    float predict_s;

    struct body body;

    vec2 rest_px; /* where it has been, near enough, for `still_ticks` */
    int64_t still_ticks;

    int64_t coast_ticks; /* left, while it has no sighting; in a free slot, until `rest_px` is forgotten */
    size_t sighting_count;
    struct sighting *sightings[MAX_MERGED]; /* last, because all before it is plain data */
};

/* Nobody stands so still for so long: it is a fan, a plant or a coat. */
static inline bool node_is_fixture(const struct node *node)
{
    return node->still_ticks >= FIXTURE_MINUTES * (int64_t)TICKS_PER_MINUTE;
}

struct nodes {
    struct node slots[MAX_NODES];
    const struct show_nodes *settings;
    int visible, waiting;
    TAILQ_HEAD(, sighting) line;
    uint64_t entered, left, overflow;
};

void nodes_init(struct nodes *nodes, const struct show_nodes *settings);

/* Those in slots that no longer exist join the line. */
void nodes_follow(struct nodes *nodes, const struct show_nodes *settings);

/* The sighting must stay where it is from nodes_show() until nodes_hide(). */
void nodes_show(struct nodes *nodes, struct sighting *sighting);
/* Its node stays for `coast_s` more, in case the visitor is found again. */
void nodes_hide(struct nodes *nodes, struct sighting *sighting, float coast_s);

/* Merges, admits, and moves each node towards its sightings. */
void nodes_tick(struct nodes *nodes, int64_t now_us);
