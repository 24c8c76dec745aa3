/* The window, its canvas, and its keys. */
#pragma once

#include "proto/base/error.h"
#include "proto/os/options.h"
#include "render/canvas/canvas.h"

enum backend { BACKEND_AUTO, BACKEND_GPU, BACKEND_CPU };

struct window_config {
    struct size size; /* zero for the default */
    int display;
    bool is_fullscreen;
    bool waits_for_display; /* rather than failing without one */
    enum backend backend;
};

struct window {
    SDL_Window *sdl;
    struct canvas *canvas;
    SDL_Renderer *renderer; /* the canvas's, if it is the GPU's */

    char display_name[128];
    bool display_was_unplugged;

    /* What the keys have chosen. */
    bool wants_to_quit, is_overlay_on, is_mouse_on;
};

/* Close it whether or not this succeeds. It may then be opened again, on the same display. */
bool window_open(struct window *window, const struct window_config *config, struct error *error);
void window_close(struct window *window);

void window_take_events(struct window *window);

/* In pixels, which a dense display has more of than it admits. */
struct size window_size(const struct window *window);
/* The least time between two pictures that is worth drawing. */
int64_t window_frame_us(const struct window *window);

/* Where the mouse is, in pixels. False if it is not in the window. */
bool window_pointer(const struct window *window, vec2 *at);
/* Whether the desktop has moved it to another display, because its own has gone. */
bool window_has_lost_display(const struct window *window);
