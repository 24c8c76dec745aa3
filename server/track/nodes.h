/* The tracking nodes: a fixed number of slots, one for each visitor who acts on the show. A newcomer who
 * finds them all taken waits in line; nobody is evicted. */
#pragma once

#include "server/track/point.h"

struct node {
    int64_t visitor; /* ours, from 1, never reused; 0 while the slot is free */
    struct sighting *sighting;
    vec2 raw_px;
    vec2 position_px;
    vec2 previous_px; /* a tick ago */
    vec2 velocity_px_s;
    bool is_new; /* it has not been through a tick */
};

struct nodes {
    struct node slots[MAX_NODES];
    int max;
    int visible, waiting;
    TAILQ_HEAD(, sighting) line;
    uint64_t entered, left, overflow;
};

void nodes_init(struct nodes *nodes, int max);

/* The sighting must stay where it is from nodes_show() until nodes_hide(). */
void nodes_show(struct nodes *nodes, struct sighting *sighting);
void nodes_hide(struct nodes *nodes, struct sighting *sighting);

/* Moves each node to where its sighting is. */
void nodes_tick(struct nodes *nodes);
