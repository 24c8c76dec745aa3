/* Smooth random fields, for generated pictures and placements. */
#pragma once

#include "proto/base/geometry.h"

#include <stdint.h>

/* Within ±1, with features about one unit across. Each further octave adds detail of half the size. */
float noise_at(uint64_t seed, vec2 at, int octaves);
