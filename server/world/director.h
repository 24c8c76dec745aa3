/* Decides what should be on stage: by the playlist, the empty room and the opening hours. Plain data. */
#pragma once

#include "server/show/show.h"

enum { NO_SCENE = -1, NEXT_SCENE = -2 };

struct director {
    int local_minute; /* or MINUTE_UNKNOWN */
    int held_scene;   /* chosen by hand, in place of the playlist and the idle scene; or NO_SCENE */

    size_t play;
    int64_t play_ticks, empty_ticks;
    uint64_t entered_before_play;
    int cued_scene;  /* to go to in the next step; or NEXT_SCENE, or NO_SCENE */
    int guest_scene; /* one that has no turn of its own, and takes one after `play`; or NO_SCENE */
};

/* Real visitors, never ghosts; and what never moves is not present. */
struct attendance {
    size_t present;
    uint64_t entered; /* ever */
};

struct direction {
    size_t scene;
    bool is_open, is_idle;
};

static inline struct director director_make(int held_scene)
{
    return (struct director){.local_minute = MINUTE_UNKNOWN,
                             .held_scene = held_scene,
                             .cued_scene = NO_SCENE,
                             .guest_scene = NO_SCENE};
}

/* Moves the playlist on, to a scene or to NEXT_SCENE. With `wakes`, an idle show comes back for it. */
static inline void director_cue(struct director *director, int scene, bool wakes)
{
    director->cued_scene = scene;
    director->empty_ticks = wakes ? 0 : director->empty_ticks;
}

struct direction director_step(struct director *director, const struct show *show,
                               struct attendance attendance);
