/* The reference back end. It works out every pixel on the processor, and has no shaders. */
#pragma once

#include "render/backend.h"
#include "render/cpu/canvas.h"

/* `window` may be NULL, for pictures that are only captured. */
struct backend *cpu_backend_create(SDL_Window *window);
/* What it is drawing on now. */
struct canvas cpu_backend_canvas(struct backend *backend);
