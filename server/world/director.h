/* Decides what should be on stage: by the playlist, the empty room and the opening hours. Plain data. */
#pragma once

#include "server/show/show.h"

enum { NO_SCENE = -1 };

struct director {
    int minute_of_week; /* or MINUTE_UNKNOWN */
    int held_scene;     /* chosen by hand, in place of the playlist and the idle scene; or NO_SCENE */

    size_t play;
    int64_t play_ticks, empty_ticks;
    uint64_t entered_before_play;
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
    return (struct director){.minute_of_week = MINUTE_UNKNOWN, .held_scene = held_scene};
}

struct direction director_step(struct director *director, const struct show *show,
                               struct attendance attendance);
