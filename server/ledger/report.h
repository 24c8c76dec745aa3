/* The ledger as a client wants it: a row for each day. */
#pragma once

#include "server/ledger/ledger.h"

#include <jansson.h>

/* Days, as the calendar counts them. A report leaves out those before and after all that the ledger has. */
struct period {
    int first, last;
};

#define ALL_DAYS ((struct period){0, INT32_MAX})

/* It has only dates, numbers and plain headings, so no spreadsheet takes any of it for a formula. */
void report_write_csv(const struct ledger *ledger, struct period period, struct buffer *out);
void report_write_table(const struct ledger *ledger, struct period period, struct buffer *out);
/* Each day's date, and its visits by the hour. */
json_t *report_json(const struct ledger *ledger, struct period period);
