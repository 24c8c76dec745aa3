/* The bed of a stream. */
#pragma once

#include "server/world/pictures.h"

/* Uses the recipe's size and seed. */
struct bitmap pebbles_paint(const struct recipe *recipe);
