/* The elements that say what is on stage when: the playlist, the idle scene and the calendar. */
#pragma once

#include "server/show/calendar.h"
#include "server/show/shading.h"

enum { MAX_GHOSTS = 40 };

struct show_play {
    struct element element;
    const char *scene_name;
    size_t scene;
    float seconds; /* or VALUE_OFF */
    int visitors, present;
    struct hours hours;
};

struct show_playlist {
    struct element element;
    float seconds, fade_s;
    struct list plays; /* of show_play; at least one */
    struct shading transition;
};

struct show_idle {
    struct element element;
    const char *scene_name; /* NULL: the playlist goes on */
    size_t scene;
    float after_s;
    int ghosts;
};

struct show_open {
    struct element element;
    struct hours hours;
};

struct show_closed {
    struct element element;
    struct dates dates;
};

extern const struct schema PLAYLIST_SCHEMA, IDLE_SCHEMA, OPEN_SCHEMA, CLOSED_SCHEMA;

bool show_is_open(const struct show *show, int local_minute);
