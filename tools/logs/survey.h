/* The first lines of a file, seen as a table: its separator, its header and where its rows begin. */
#pragma once

#include "tools/logs/columns.h"

enum { MAX_SURVEYED_LINES = 2000 };

struct survey {
    struct span lines[MAX_SURVEYED_LINES];
    size_t count;

    char separator;
    size_t width;               /* of most rows */
    struct cells header, units; /* either may be empty */
    bool header_is_comment, header_ends_unnamed;
    size_t preamble_lines; /* title and header */
    size_t first_row;      /* `count` if there is none */
};

/* Valid until the first line is read. Release it with free(). */
struct survey *survey_create(const struct lines *lines);

/* Goes through one column of the rows. *row starts at 0. */
bool survey_next_cell(const struct survey *survey, int column, size_t *row, struct span *cell);

/* Whether a column holds numbers from `min` to `max`, but for a few bad rows. */
bool survey_mostly(const struct survey *survey, int column, double min, double max, bool is_whole);

/* How far somebody usually moves from one row to their next, if this column holds the ids and the position is
 * in the third and fourth. Infinite if nobody has two rows. */
double survey_usual_step(const struct survey *survey, int id_column);

/* Whether the header says which columns hold the position. */
bool survey_names_position(const struct survey *survey);

/* What a line above the rows gives as the rate of rounds, or 0. */
double survey_round_rate(const struct survey *survey);
