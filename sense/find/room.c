#include "sense/find/room.h"

#include "proto/base/memory.h"

#include <stdlib.h>

enum { CELLS = 400 };

static const float MEMORY_S = 60, ROOMS_SHARE = 0.15f;

struct cells {
    float stopping[CELLS]; /* the share of beams that each has stopped */
    float reached[CELLS];  /* how many that is a share of */
};

struct room room_make(const struct scan *scan, float cell_m)
{
    return (struct room){scan->first, scan->step, scan->count, cell_m,
                         memory_zeroed(scan->count, sizeof(struct cells))};
}

void room_free(struct room *room)
{
    free(room->beams);
}

static size_t cell_of(const struct room *room, float range_m)
{
    return range_m > 0 ? (size_t)lesser(range_m / room->cell_m, CELLS) : CELLS;
}

/* A range wavers into the next cell, and an edge into the next beam. */
bool room_is_strange(const struct room *room, const struct scan *scan, size_t beam)
{
    size_t cell = cell_of(room, scan->ranges[beam]);
    if (cell == 0 || cell + 1 >= CELLS || room->beams[beam].reached[cell] == 0)
        return false;
    for (size_t other = beam - (beam > 0); other <= beam + 1 && other < room->beam_count; other++)
        for (size_t near = cell - 1; near <= cell + 1; near++)
            if (room->beams[other].stopping[near] > ROOMS_SHARE)
                return false;
    return true;
}

/* A beam with no echo passes all that is nearer than what has mostly stopped it. */
static size_t reach_without_echo(const struct cells *cells)
{
    size_t cell = 0;
    while (cell < CELLS && cells->stopping[cell] < ROOMS_SHARE)
        cell++;
    return cell + (cell < CELLS);
}

void room_learn(struct room *room, const struct scan *scan, const bool *is_somebody, float step_s)
{
    float most = MEMORY_S / step_s;
    for (size_t beam = 0; beam < room->beam_count; beam++) {
        struct cells *cells = &room->beams[beam];
        size_t end = scan->ranges[beam] > 0      ? cell_of(room, scan->ranges[beam])
                     : isnan(scan->ranges[beam]) ? 0
                                                 : reach_without_echo(cells);
        bool stops = scan->ranges[beam] > 0 && end < CELLS && !is_somebody[beam];
        for (size_t cell = 0; cell < end + stops; cell++) {
            cells->reached[cell] = lesser(cells->reached[cell] + 1, most);
            float share =
                cells->stopping[cell] + ((float)(cell == end) - cells->stopping[cell]) / cells->reached[cell];
            cells->stopping[cell] = share > 1e-6f ? share : 0;
        }
    }
}
