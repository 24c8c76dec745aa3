/* A made-up body for a made-up visitor, who faces us, walks on the spot and waves. */
#pragma once

#include "proto/base/body.h"

/* It has both a skeleton and an outline. `unit` is how far its height would reach across and down. */
struct body figure_make(int32_t id, vec2 middle, vec2 unit, double time_s);
