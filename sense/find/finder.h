/* Readings in, people out. It never looks ahead. */
#pragma once

#include "proto/wire/sensor.h"
#include "sense/sensor.h"

enum { MAX_PEOPLE = 64 };

struct people {
    struct somebody items[MAX_PEOPLE];
    size_t count;
    int32_t last_id;
};

/* A zeroed one has yet to learn its room. */
struct finder {
    bool takes_touches;
    struct people people; /* a lidar's in metres, and a camera's from 0 to 1 */
    struct legs *legs;
    struct figures *figures;
    double last_s;
};

void finder_take(struct finder *finder, const struct reading *reading);
/* It forgets the room and everybody in it, and may be used again. */
void finder_clear(struct finder *finder);
