/* How a table is laid out, worked out from its first rows. */
#pragma once

#include "tools/logs/columns.h"
#include "tools/logs/dates.h"
#include "tools/logs/reading.h"

struct layout {
    char separator, decimal_mark;
    size_t preamble_lines; /* title and header, before the first row */
    size_t width;          /* how many cells a row may have */
    struct columns columns;
    double frames_per_s;
    bool time_is_date;
    enum date_order date_order;
};

/* Sets the reading's format, and remarks on what was assumed. */
bool layout_discover(struct layout *layout, struct log_reading *reading, struct error *error);

/* Splits a line. Returns false if it is empty or a comment. */
bool layout_split(char separator, struct span line, struct cells *cells);
