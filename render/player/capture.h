/* Pictures made ready for a file or a film. */
#pragma once

#include "proto/base/bitmap.h"

/* Centres a picture on black. It takes over `picture`, and returns one of the given size. */
struct bitmap capture_letterbox(struct bitmap picture, int width, int height);
