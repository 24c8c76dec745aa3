/* What the painter draws on, in its own pixels, with soft edges. There are two: SDL's, which hands
 * the triangles to a GPU, and one in memory. Both draw the same two things, quads and triangles, in the order
 * given. */
#pragma once

#include "render/backend.h"
#include "render/cpu/shapes.h"

struct canvas {
    const char *name;
    int width, height;

    /* As a back end's, with these two in place of `draw` and `shade`. */
    void (*quads)(struct canvas *canvas, struct paint paint, const struct quad *quads, size_t count);
    void (*triangles)(struct canvas *canvas, enum blend blend, const struct vertex *vertices, size_t count);
    void (*begin)(struct canvas *canvas, struct mounting mounting);
    void (*open_sheet)(struct canvas *canvas, struct color background, float opacity);
    void (*close_sheet)(struct canvas *canvas);
    void (*end)(struct canvas *canvas);
    struct bitmap (*capture)(struct canvas *canvas);
    void (*present)(struct canvas *canvas);
    void (*reset)(struct canvas *canvas); /* optional */
    void (*destroy)(struct canvas *canvas);
};

/* `window` may be NULL, for pictures that are only captured. */
struct canvas *canvas_create_in_memory(SDL_Window *window);
/* Takes over the renderer. */
struct canvas *canvas_create_on_sdl(SDL_Renderer *renderer);
