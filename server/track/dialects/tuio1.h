/* TUIO 1.1's commands, for a profile whose layout a <map> gives. */
#pragma once

#include "server/track/report.h"

#define TUIO1_ROOT "/tuio/"

/* Where `set` has each among its arguments. */
struct tuio_places {
    size_t id, x, y;
};

void tuio1_translate_command(struct translation *t, int channel, struct tuio_places places);
