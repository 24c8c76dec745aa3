/* The desktop's displays. SDL knows one only by its model, which two projectors share, and misses some
 * changes, so on X11 they are asked of RandR. */
#pragma once

#include "proto/base/error.h"
#include "render/player/lodging.h"

#include <SDL.h>

/* A zeroed one is closed. */
struct desktop {
    void *x11; /* our own connection, if that is the kind of desktop */
};

/* Starts SDL's video. Close it whether or not this succeeds. */
bool desktop_open(struct desktop *desktop, struct error *error);
void desktop_close(struct desktop *desktop);

/* As they are now, in the order of their numbers. */
struct displays desktop_displays(const struct desktop *desktop);
/* SDL's number for one, or -1. That is reliable only just after opening. */
int desktop_sdl_index(const struct display *display);
/* The one that a window is on, or NULL. */
const struct display *desktop_locate(const struct desktop *desktop, const struct displays *displays,
                                     SDL_Window *window);
