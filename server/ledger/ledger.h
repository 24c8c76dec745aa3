/* A show's visits over the years: counts for each hour of each local day, and never a position. Each day is
 * a small JSON file, which is replaced whole, so a power cut loses no more than what was not yet written. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

enum { HOURS_PER_DAY = 24 };

/* The names of the tallies. A zone's are its name between ZONE_TALLY and one of the last two. */
#define TALLY_VISITS "visits"
#define TALLY_STAYS "stays"
#define TALLY_STAYED "stayed_s"
#define TALLY_OPEN "open_s"
#define TALLY_UNWELL "unwell_s"
#define ZONE_TALLY "zone_"
#define ZONE_VISITS "_visits"
#define ZONE_DWELLS "_dwells"

struct tally {
    char *name;
    float hours[HOURS_PER_DAY];
};

struct ledger_day {
    int day; /* as the calendar counts them */
    struct tally *tallies;
    size_t count;
    bool is_unwritten;
};

/* A zeroed one is empty. */
struct ledger {
    struct ledger_day *days; /* in order */
    size_t count, capacity;
    struct error show_path; /* as its latest day gives it */
    struct error damage;    /* the last file that could not be read; or empty */
};

/* The folder for a show, or with NULL for the built-in one, within a state directory. The caller frees it. */
struct buffer ledger_folder(const char *state, const char *show_path);
#define LEDGERS_FOLDER "ledgers"

/* Adds what the folder has. */
void ledger_load(struct ledger *ledger, const char *folder);
void ledger_write_day(const struct ledger_day *day, const char *show_path, struct buffer *out);
/* Replaces that day's file with what ledger_write_day() gave. One that cannot be read is kept under another
 * name. */
bool ledger_store(const char *folder, int day, const struct buffer *text, struct error *error);
void ledger_free(struct ledger *ledger);

/* It is added if it is new, and is valid until another is. */
struct ledger_day *ledger_day(struct ledger *ledger, int day);
void ledger_add(struct ledger_day *day, const char *name, int hour, float amount);

/* NULL if it has nothing of that day. */
const struct ledger_day *ledger_find(const struct ledger *ledger, int day);
/* Both take NULL for a day, and give zeros for what was never counted. */
const float *ledger_hours(const struct ledger_day *day, const char *name);
double ledger_total(const struct ledger_day *day, const char *name);
