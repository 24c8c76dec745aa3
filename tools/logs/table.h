/* Any table with a row for each position: CSV, TSV, "frame id x y" text and PeTrack. Formats that are tables
 * with fixed columns are read through it too. */
#pragma once

#include "tools/logs/reading.h"
#include "tools/logs/survey.h"

struct table_form {
    const char *columns;                        /* in the form of --columns */
    bool (*is_person)(const struct cells *row); /* optional: other rows are passed over */
};

/* Whether the file's first rows fit, and --columns does not say what they hold. */
bool table_has_shape(const struct log_reading *reading, bool (*fits)(const struct survey *survey));

bool table_read_form(struct log_reading *reading, const struct table_form *form, struct error *error);
