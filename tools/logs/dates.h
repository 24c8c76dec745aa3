/* Dates and times of day in a table's cells. */
#pragma once

#include "tools/logs/lines.h"

enum { SECONDS_PER_DAY = 86400 };

enum date_order { DATE_ORDER_UNKNOWN, DATE_ORDER_DAY_FIRST, DATE_ORDER_MONTH_FIRST };

/* Reads a date, a time of day or both, as seconds from 1970 or from midnight: "2024-05-01T12:00:03.5+02:00",
 * "01.05.2024 12:00:03,5", "5/1/2024 1:00:03 PM", "1 May 2024 12:00", "12:00:03.5" or "00:03.5". A time
 * without a zone counts as UTC. An unknown order reads a date with slashes day first. */
bool date_to_seconds(struct span cell, enum date_order order, double *seconds);

/* The order that the cell proves, as "25/12/2024" does. *is_doubtful is set if it reads differently either
 * way. */
enum date_order date_order_of(struct span cell, bool *is_doubtful);

struct time_unit {
    const char *name;
    double seconds;
};

/* Any Unix time since 1973 tells its unit by its size. Anything smaller counts as seconds. */
struct time_unit time_unit_by_size(double time);
