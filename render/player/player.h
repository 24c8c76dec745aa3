/* The renderer's two loops: in a window, drawing by the clock; and headless, frame by frame. */
#pragma once

#include "render/player/source.h"
#include "render/player/window.h"

#include <signal.h>

struct player_config {
    struct window_config window;
    bool is_headless, is_overlay_on, is_mouse_on;
    bool reports_timing;
    bool may_sound;
    const char *sound_device; /* optional */
    bool works_ahead;         /* a picture goes without an image that is not ready, rather than wait for it */
    int frames;               /* to stop after; 0 for no end */
    int cache_mb;             /* for films */
    const char *screen_name;
    const char *png_path, *video_path;
    const volatile sig_atomic_t *must_stop;
};

/* Plays until the frames, the source or the user's patience run out. */
bool player_run(const struct player_config *config, struct source *source, struct error *error);
