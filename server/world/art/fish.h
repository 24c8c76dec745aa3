/* Koi, from above, straight and facing right. */
#pragma once

#include "proto/base/bitmap.h"

enum { FISH_KINDS = 4 };

/* As a share of its length, fins and all. */
static const float FISH_WIDTH = 0.42f;

/* Each kind has its own markings, and its own colour from the palette. */
struct bitmap fish_paint(int kind, const struct palette *palette, int length_px);
