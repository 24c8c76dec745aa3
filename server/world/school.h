/* What each member of a flock sees of the others. They are sorted into a grid whose cells are as large as
 * their sight, as visitors are, so that each looks at nine cells and not at all the rest. */
#pragma once

#include "proto/base/geometry.h"
#include "proto/base/memory.h"

#include <stdint.h>

struct member {
    vec2 at, heading;
};

/* Sums over those within sight. */
struct company {
    float count;
    vec2 towards, heading;
    vec2 away; /* from those within `room_px`, the more the nearer */
};

struct senses {
    float sight_px, room_px;
};

static inline void company_add(struct company *company, struct senses senses, vec2 at,
                               const struct member *other)
{
    vec2 way = vec2_sub(other->at, at);
    float square = vec2_dot(way, way);
    if (square >= senses.sight_px * senses.sight_px || square == 0)
        return;
    company->count++;
    company->towards = vec2_add(company->towards, way);
    company->heading = vec2_add(company->heading, other->heading);
    if (square < senses.room_px * senses.room_px)
        company->away = vec2_add_scaled(company->away, way, 1 / senses.room_px - 1 / sqrtf(square));
}

struct school {
    struct rect region;
    size_t count;
    struct member *sorted;
    uint32_t *cells;  /* of each member */
    uint32_t *starts; /* of each cell in `sorted`, and then the end */
    int columns, rows;
    struct senses senses;
};

struct school school_make(struct arena *arena, struct rect region, size_t count);
/* It keeps a copy of the members, so that each can then be moved in turn. */
void school_sort(struct school *school, const struct member *members, struct senses senses);
/* In a throng it counts only a sample of a few hundred. */
struct company school_company(const struct school *school, size_t index, vec2 at);
