/* Which column of a table means what: from its header, or from --columns. */
#pragma once

#include "tools/logs/cells.h"

enum role {
    ROLE_X,
    ROLE_Y,
    ROLE_ID,
    ROLE_TIME,
    ROLE_ROUND,
    ROLE_DATE,
    /* A box around the person, in place of x and y. */
    ROLE_LEFT,
    ROLE_TOP,
    ROLE_WIDTH,
    ROLE_HEIGHT,
    /* In place of the box's width and height. */
    ROLE_RIGHT,
    ROLE_BOTTOM,
    ROLE_COUNT
};

enum { NO_COLUMN = -1 };

struct columns {
    int index[ROLE_COUNT];
    double time_unit_s; /* 0 if the header does not say */
};

extern const char *const ROLE_NAMES[ROLE_COUNT];

struct columns columns_none(void);

static inline bool columns_have(const struct columns *columns, enum role role)
{
    return columns->index[role] != NO_COLUMN;
}

bool columns_have_box(const struct columns *columns);
/* A box, or x and y. */
bool columns_have_position(const struct columns *columns);

/* Recognises names in any case, with units and the usual synonyms. */
struct columns columns_from_header(const struct cells *header);

/* Whether a row under the header gives the columns' units, as "ms,,m,m" does. If so, it takes the time's. */
bool columns_take_units(struct columns *columns, const struct cells *row);

/* Reads "frame,id,x,y", which names each column in turn and skips any called "-" or "_", or "x=3,y=Pos Y",
 * which picks some by number or by header and leaves the others as they are. `header` may be empty. */
bool columns_apply_flag(struct columns *columns, const char *flag, const struct cells *header,
                        struct error *error);
