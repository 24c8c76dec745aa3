/* How a table is arranged, worked out from its first rows. */
#pragma once

#include "tools/logs/dates.h"
#include "tools/logs/reading.h"
#include "tools/logs/survey.h"

struct arrangement {
    char separator, decimal_mark;
    size_t preamble_lines; /* title and header, before the first row */
    size_t width;          /* how many cells a row may have */
    struct columns columns;
    double rounds_per_s;
    bool time_is_date;
    enum date_order date_order;
};

/* Remarks on what was assumed, and may name the reading's format more exactly. `fixed_columns` is what a
 * format without a header prescribes, in the form of --columns, or NULL. */
bool arrangement_discover(struct arrangement *arrangement, struct log_reading *reading,
                          const struct survey *survey, const char *fixed_columns, struct error *error);
