/* The engine as its own files see it. Tests and the benchmark look in too; a driver never does. */
#pragma once

#include "server/engine/engine.h"
#include "server/engine/events.h"
#include "server/logic/rules.h"
#include "server/track/tracker.h"
#include "server/world/world.h"

struct engine {
    struct engine_config config;
    struct show *show, *draft;
    uint64_t drafts, stagings;
    int64_t tick;
    struct live live;
    struct performer performer;
    struct rules rules;
    struct tracker tracker;
    struct world world;
    struct aids aids;
    char *awaited_scene; /* to be held once it is built; NULL or empty for none */

    struct visitors visitors;
    struct events events;
    float node_x[MAX_NODES], node_y[MAX_NODES], node_level[MAX_NODES];
    struct packet packet;
};

/* Saves, restores or surveys all that a snapshot holds. */
void engine_snapshot(struct engine *engine, struct snapshot *snapshot);
