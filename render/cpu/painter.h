/* The reference back end. It works out every shape on the processor, and gives them to a canvas. */
#pragma once

#include "render/cpu/canvas.h"

/* Takes over the canvas. */
struct backend *painter_create(struct canvas *canvas);
