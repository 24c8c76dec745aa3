/* Local time, as opening hours need it: a minute of the week, counted from the start of Monday. */
#pragma once

#include <stdbool.h>

enum { MINUTES_PER_DAY = 24 * 60, MINUTES_PER_WEEK = 7 * MINUTES_PER_DAY, MINUTE_UNKNOWN = -1 };

/* A stretch of each of some days. If it does not end after it starts, it runs into the next day. */
struct hours {
    unsigned days; /* a bit for each, Monday lowest */
    int from, to;  /* minutes of the day */
};

/* Any hours hold while the time is unknown. */
bool hours_hold(struct hours hours, int minute_of_week);

/* "9:30" or "09:30". */
bool week_parse_time(const char *text, int *minute_of_day);
/* Names or their first three letters, singly or in ranges, which may run over the weekend. */
bool week_parse_days(const char *text, unsigned *days);
/* "sat 14:30", or "14:30" for a Monday. */
bool week_parse_moment(const char *text, int *minute_of_week);
