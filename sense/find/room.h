/* What a lidar sees of an empty room, learned while people walk about in it.
 *
 * Each beam is cut into cells, and a cell is the room's if it stops a fair share of the beams that get that
 * far. So a wall that was hidden is learned when it is first seen, and a beam needs no echo. */
#pragma once

#include "sense/sensor.h"

struct room {
    float first, step;
    size_t beam_count;
    float cell_m;
    struct cells *beams;
};

struct room room_make(const struct scan *scan, float cell_m);
void room_free(struct room *room);

/* Whether that beam's echo is from something that does not belong. */
bool room_is_strange(const struct room *room, const struct scan *scan, size_t beam);
/* `is_somebody` says for each beam whether its echo must not be learned. */
void room_learn(struct room *room, const struct scan *scan, const bool *is_somebody, float step_s);
