/* The films that are playing. Each is decoded on a thread of its own, a few frames ahead of the tick. */
#pragma once

#include "render/media/textures.h"

#include "proto/base/error.h"

/* A zeroed set is empty, and waits for each frame that it is asked for. One that works ahead never waits, and
 * has the coming films ready at their starts. */
struct films {
    bool works_ahead;
    struct screening *first;
};

/* Call before each picture. What was handed out for the last one is no longer valid. */
void films_follow(struct films *films, const struct stock *stock);
/* Its frame `age` ticks after it began, at the tick `cue`. NULL until it has arrived and is ready, or if it
 * cannot be played. One that has left the stock goes on for as long as every picture asks for it. */
struct texture_chain *films_get(struct films *films, const struct stock *stock, uint64_t id, int64_t cue,
                                uint32_t age);
/* The id of one that cannot be played as it should, and why; or 0. */
uint64_t films_problem(const struct films *films, struct error *problem);
void films_free(struct films *films);
