/* What the files that make up health share. */
#pragma once

#include "server/daemon/health.h"

#define say(sentences, ...) error_set(sentences_add(sentences), __VA_ARGS__)

static inline bool is_within(const struct occasion *occasion, int64_t tick, int64_t ticks)
{
    return occasion->tick >= 0 && tick - occasion->tick < ticks;
}

/* An empty room is only to be expected outside opening hours. */
static inline struct sentences *unless_closed(struct health *health, const struct engine *engine)
{
    return engine_desk(engine).is_open ? &health->reasons : &health->notes;
}

void health_assess_tracking(struct health *health, const struct engine *engine,
                            const struct surroundings *around);
void health_assess_screens(struct health *health, const struct engine *engine, const struct renderers *all);
/* For when no renderer is connected. */
void health_assess_darkness(struct health *health, const struct engine *engine,
                            const struct surroundings *around);
void health_assess_equipment(struct health *health, const struct engine *engine,
                             const struct surroundings *around);
