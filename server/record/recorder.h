/* Records an engine. The caller's thread only fills memory; another compresses and writes. When that falls
 * behind or fails, inputs are lost, and a new segment begins once it can. */
#pragma once

#include "server/record/journal.h"

struct recorder_status {
    const char *folder;
    uint64_t bytes, asset_bytes; /* on the disk: the segments, and the assets beside them */
    bool was_deleted;            /* lately, while it was being written */
    bool lacks_room_for_assets;
    struct error problem; /* empty if there is none */
};

/* Starts the first segment from the engine as it is. */
struct recorder *recorder_start(const char *folder, const struct show_record *settings,
                                const struct engine *engine, struct wall_time now);
/* Waits a few seconds at most for the disk. */
void recorder_stop(struct recorder *recorder, const struct engine *engine);

/* Call before the engine takes it. */
void recorder_input(struct recorder *recorder, const struct engine *engine, const struct input *input);
/* Call straight after every tick, before any further input. */
void recorder_tick(struct recorder *recorder, const struct engine *engine, struct wall_time now);

struct recorder_status recorder_status(struct recorder *recorder);
