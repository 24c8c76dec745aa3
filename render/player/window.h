/* The window, its back end, its keys, and the display that it is on. */
#pragma once

#include "proto/os/options.h"
#include "proto/stream/reply.h"
#include "render/backend.h"
#include "render/player/desktop.h"

enum backend_choice { BACKEND_AUTO, BACKEND_GPU, BACKEND_CPU };

struct window_config {
    struct size size;    /* zero for the default */
    const char *display; /* optional; it overrules the show's */
    bool is_fullscreen;
    enum backend_choice backend;
};

/* What the show says about where this renderer belongs. All zero until it has arrived. */
struct posting {
    char display[DISPLAY_NAME_BYTES]; /* empty if it names none */
    size_t screen_count;
    bool shows_all; /* of the stage, rather than a screen */
};

struct window {
    struct desktop desktop;
    SDL_Window *sdl;
    struct backend *backend;
    bool needs_shaders; /* and so would take an emulated OpenGL rather than none */

    struct lodging lodging;
    struct display opened_on, is_on;
    char wanted[DISPLAY_NAME_BYTES]; /* the display that it should be on and is not, if any */
    int strayings;                   /* how often in a row it has been found on another */
    bool has_lost_desktop;

    /* What the keys have chosen. */
    bool wants_to_quit, is_overlay_on, is_mouse_on;
};

/* Whether it has a display of its own, which it waits for and keeps to. Any other window is the desktop's to
 * move. */
bool window_is_posted(const struct window_config *config);

/* Close it whether or not this succeeds. It may then be opened again, on the same display. */
bool window_open(struct window *window, const struct window_config *config, struct posting posting,
                 struct error *error);
/* Only a back end. */
bool window_open_headless(struct window *window, const struct window_config *config, struct error *error);
/* False if it should be closed and opened again, because its back end is lost or is no longer the best. */
bool window_suits(struct window *window, const struct window_config *config, bool needs_shaders);
void window_close(struct window *window);

void window_take_events(struct window *window);
/* Call about once a second. False if it should be closed and opened again, as its display has gone or moved.
 */
bool window_check_display(struct window *window, const struct window_config *config, struct posting posting);
/* Fills in the report's display. */
void window_report(const struct window *window, struct renderer_report *report);

/* In pixels, which a dense display has more of than it admits. */
struct size window_size(const struct window *window);
/* The least time between two pictures that is worth drawing. */
int64_t window_frame_us(const struct window *window);

/* Where the mouse is, in pixels. False if it is not in the window. */
bool window_pointer(const struct window *window, vec2 *at);
