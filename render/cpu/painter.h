/* Works out the shapes of a batch or a veil, and gives them to a canvas. */
#pragma once

#include "render/backend.h"
#include "render/cpu/canvas.h"
#include "render/media/veil.h"

void paint_batch(struct canvas canvas, const struct drawing *drawing);
void paint_veil(struct canvas canvas, const struct veil *veil);
