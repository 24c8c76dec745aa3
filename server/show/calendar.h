/* Local time, as a show needs it: a minute, counted from the start of the Monday before 1970. So its
 * remainder is the minute of the week, and a minute in that first year is one whose date is not known. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/memory.h"

enum { MINUTES_PER_DAY = 24 * 60, MINUTES_PER_WEEK = 7 * MINUTES_PER_DAY, MINUTE_UNKNOWN = -1 };

/* 1970 began on a Thursday. */
enum { FIRST_KNOWN_DAY = 3 + 365 };

/* From seconds since 1970 on the local clock, and back. */
int calendar_minute(int64_t local_s);
int64_t calendar_seconds(int local_minute);

/* Dates as the number YYYYMMDD, in which a year of 0 is every year. */
struct dates {
    const struct date_range {
        int first, last;
    } * ranges;
    size_t count;
};

/* `day` is a local minute divided by MINUTES_PER_DAY. None holds a day whose date is not known. */
bool dates_hold(struct dates dates, int day);

/* A stretch of each of some days. If it does not end after it starts, it runs into the next day. */
struct hours {
    unsigned days;      /* a bit for each, Monday lowest */
    int from, to;       /* minutes of the day */
    struct dates dates; /* none for all */
};

#define ALL_HOURS ((struct hours){0x7f, 0, MINUTES_PER_DAY})

/* Any hours hold while the time is unknown, and any dates while the date is. */
bool hours_hold(struct hours hours, int local_minute);
/* The day on which the stretch in hand would have begun. */
int hours_first_day(struct hours hours, int local_minute);

/* "9:30" or "09:30". */
bool calendar_parse_time(const char *text, int *minute_of_day);
/* Names or their first three letters, singly or in ranges, which may run over the weekend. */
bool calendar_parse_days(const char *text, unsigned *days);
/* "12-25 2027-03-29 2027-08-01..2027-08-15". A range without years may run over the new year. */
bool calendar_parse_dates(const char *text, struct dates *dates, struct arena *arena);
void calendar_format_dates(struct dates dates, struct buffer *out);
/* "2027-12-25". */
bool calendar_parse_day(const char *text, int *day);
/* A time alone is on a Monday. */
#define MOMENT_FORMS "14:30, \"sat 14:30\" or \"2027-12-25 14:30\""
bool calendar_parse_moment(const char *text, int *local_minute);

struct day_text {
    char text[16];
};

struct day_text calendar_day_text(int day);
