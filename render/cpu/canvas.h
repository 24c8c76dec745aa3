/* Something to draw on, in its own pixels, with soft edges. There are two: the GPU's, and one in memory for
 * machines that have none. Both draw the same two things, quads and triangles, in the order given. */
#pragma once

#include "render/cpu/shapes.h"

#include <SDL.h>

/* Where a picture goes in the window. */
struct mounting {
    SDL_Rect place;
    /* Unless it is warped, the picture has the size of its place. */
    bool is_warped;
    int width, height;
    struct homography to_place, from_place; /* between the pixels of the two */
};

static inline struct mounting mounting_plain(SDL_Rect place)
{
    return (struct mounting){place, false, place.w, place.h};
}

struct canvas {
    const char *name;
    int width, height;

    /* Starts a black picture. */
    void (*begin)(struct canvas *canvas, struct mounting mounting);
    /* What is drawn between these two is laid over the picture as one. */
    void (*open_sheet)(struct canvas *canvas, struct color background, float opacity);
    void (*close_sheet)(struct canvas *canvas);
    void (*quads)(struct canvas *canvas, struct paint paint, const struct quad *quads, size_t count);
    void (*triangles)(struct canvas *canvas, enum blend blend, const struct vertex *vertices, size_t count);
    /* Puts the picture in its place. */
    void (*end)(struct canvas *canvas);
    /* Returns a copy of that place. Call it before `present`. */
    struct bitmap (*capture)(struct canvas *canvas);
    void (*present)(struct canvas *canvas);
    /* Optional: the device has lost its textures. */
    void (*reset)(struct canvas *canvas);
    void (*destroy)(struct canvas *canvas);
};

/* `window` may be NULL, for pictures that are only captured. */
struct canvas *canvas_create_cpu(SDL_Window *window);
/* Takes over the renderer. */
struct canvas *canvas_create_gpu(SDL_Renderer *renderer);
