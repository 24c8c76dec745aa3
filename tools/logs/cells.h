/* One row of a table as cells, and a cell as a number. */
#pragma once

#include "tools/logs/lines.h"

enum { MAX_CELLS = 256 };

#define TRUE_MINUS "\xe2\x88\x92"

struct cells {
    size_t count; /* without empty ones at the end */
    struct span items[MAX_CELLS];
};

/* A separator of ' ' stands for any run of spaces and tabs. Quotes and surrounding space are taken off. */
void cells_split(struct span line, char separator, struct cells *cells);
/* The same, but returns false if the line is empty or a comment. */
bool cells_split_row(char separator, struct span line, struct cells *cells);

/* A finite number as a spreadsheet may write it: with a decimal comma, grouped thousands or a minus of
 * any form. `decimal_mark` is '.' or ',', and settles "1,234". */
bool cell_to_number(struct span cell, char decimal_mark, double *number);

/* '.' or ',' if the cell can only be a number with that decimal mark, otherwise 0. */
char cell_decimal_mark(struct span cell);
