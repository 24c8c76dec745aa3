/* The OpenGL back end, for 3.3 core or ES 3.0. Its context must stay current on the thread that draws. */
#pragma once

#include "render/backend.h"

/* Makes a hidden window of that place and those flags, and a back end in it; or neither. A headless one never
 * shows its window. Destroy the back end first. */
struct backend *gl_backend_open(SDL_Rect place, uint32_t flags, bool is_headless, SDL_Window **window,
                                struct error *error);
