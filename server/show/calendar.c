#include "server/show/calendar.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { MINUTES_BEFORE_1970 = 3 * MINUTES_PER_DAY };
enum { YEAR = 10000, MONTH = 100, FIRST_YEAR = 1971, LAST_YEAR = 3999, A_LEAP_YEAR = 2000 };

int calendar_minute(int64_t local_s)
{
    return (int)((local_s / 60 + MINUTES_BEFORE_1970) & INT32_MAX);
}

int64_t calendar_seconds(int local_minute)
{
    return 60 * ((int64_t)local_minute - MINUTES_BEFORE_1970);
}

static int date_of(int day)
{
    struct tm parts;
    gmtime_r(&(time_t){calendar_seconds(MINUTES_PER_DAY / 2) + 60L * MINUTES_PER_DAY * day}, &parts);
    return (parts.tm_year + 1900) * YEAR + (parts.tm_mon + 1) * MONTH + parts.tm_mday;
}

static int day_of(int date)
{
    struct tm noon = {.tm_hour = 12, date % MONTH, date % YEAR / MONTH - 1, date / YEAR - 1900};
    return calendar_minute(timegm(&noon)) / MINUTES_PER_DAY;
}

bool dates_hold(struct dates dates, int day)
{
    for (size_t i = 0; i < dates.count && day >= FIRST_KNOWN_DAY; i++) {
        struct date_range range = dates.ranges[i];
        int date = range.first < YEAR ? date_of(day) % YEAR : date_of(day);
        if (range.first <= range.last ? date >= range.first && date <= range.last
                                      : date >= range.first || date <= range.last)
            return true;
    }
    return false;
}

int hours_first_day(struct hours hours, int local_minute)
{
    return local_minute / MINUTES_PER_DAY - (local_minute % MINUTES_PER_DAY < hours.from);
}

bool hours_hold(struct hours hours, int local_minute)
{
    if (local_minute == MINUTE_UNKNOWN)
        return true;
    int day = hours_first_day(hours, local_minute);
    int since_start = (local_minute % MINUTES_PER_DAY - hours.from + MINUTES_PER_DAY) % MINUTES_PER_DAY;
    int length = hours.to > hours.from ? hours.to - hours.from : hours.to - hours.from + MINUTES_PER_DAY;
    return (hours.days >> (unsigned)(day + 7) % 7 & 1) && since_start < length &&
           (hours.dates.count == 0 || day < FIRST_KNOWN_DAY || dates_hold(hours.dates, day));
}

bool calendar_parse_time(const char *text, int *minute_of_day)
{
    size_t digits = strspn(text, "0123456789");
    if (digits < 1 || digits > 2 || text[digits] != ':')
        return false;
    const char *minutes = text + digits + 1;
    if (strspn(minutes, "0123456789") != 2 || minutes[0] > '5' || minutes[2] != '\0')
        return false;
    *minute_of_day = (int)(60 * strtol(text, NULL, 10) + strtol(minutes, NULL, 10));
    return *minute_of_day <= MINUTES_PER_DAY;
}

/* Steps over a day's name and the spaces around it. Returns -1 if there is none. */
static int take_day(const char **text)
{
    static const char *const names[] = {"monday", "tuesday",  "wednesday", "thursday",
                                        "friday", "saturday", "sunday"};
    const char *name = *text + strspn(*text, " ");
    size_t length = 0;
    while (isalpha((unsigned char)name[length]))
        length++;
    *text = name + length + strspn(name + length, " ");
    for (int day = 0; day < 7 && length >= 3; day++)
        if (strncasecmp(names[day], name, length) == 0)
            return day;
    return -1;
}

bool calendar_parse_days(const char *text, unsigned *days)
{
    for (*days = 0; *text; text += *text == ',') {
        int first = take_day(&text);
        int last = first;
        if (*text == '-') {
            text++;
            last = take_day(&text);
        }
        if (first < 0 || last < 0)
            return false;
        for (int i = 0; i <= (last - first + 7) % 7; i++)
            *days |= 1U << (first + i) % 7;
    }
    return *days != 0;
}

/* Steps over it. Returns 0 unless there is such a date. */
static int take_date(const char **text)
{
    int numbers[3] = {0};
    int count = 0;
    for (bool goes_on = true; goes_on && count < 3; *text += goes_on) {
        size_t digits = strspn(*text, "0123456789");
        if (digits == 0 || digits > 4)
            return 0;
        numbers[count++] = (int)strtol(*text, (char **)text, 10);
        goes_on = **text == '-' && count < 3;
    }
    int year = count == 3 ? numbers[0] : A_LEAP_YEAR;
    if (count < 2 || year < FIRST_YEAR || year > LAST_YEAR || numbers[count - 2] > 12 ||
        numbers[count - 1] > 31)
        return 0;
    int date = year * YEAR + numbers[count - 2] * MONTH + numbers[count - 1];
    if (date_of(day_of(date)) != date)
        return 0;
    return count == 3 ? date : date % YEAR;
}

bool calendar_parse_dates(const char *text, struct dates *dates, struct arena *arena)
{
    struct date_range *ranges = arena_array(arena, strlen(text) / strlen("1-1") + 1, sizeof *ranges);
    for (*dates = (struct dates){ranges}; *text; text += strspn(text, ", \t\r\n")) {
        struct date_range range = {take_date(&text)};
        range.last = range.first;
        if (strncmp(text + strspn(text, " "), "..", 2) == 0) {
            text += strspn(text, " .");
            range.last = take_date(&text);
        }
        if (!range.first || !range.last ||
            (range.first < YEAR ? range.last >= YEAR : range.last < range.first))
            return false;
        ranges[dates->count++] = range;
    }
    return dates->count > 0;
}

static void format_date(const char *before, int date, struct buffer *out)
{
    buffer_printf(out, "%s", before);
    if (date >= YEAR)
        buffer_printf(out, "%d-", date / YEAR);
    buffer_printf(out, "%02d-%02d", date % YEAR / MONTH, date % MONTH);
}

void calendar_format_dates(struct dates dates, struct buffer *out)
{
    for (size_t i = 0; i < dates.count; i++) {
        format_date(i ? " " : "", dates.ranges[i].first, out);
        if (dates.ranges[i].last != dates.ranges[i].first)
            format_date("..", dates.ranges[i].last, out);
    }
}

bool calendar_parse_day(const char *text, int *day)
{
    int date = take_date(&text);
    *day = day_of(date);
    return date >= YEAR && !*text;
}

bool calendar_parse_moment(const char *text, int *local_minute)
{
    int day = isdigit((unsigned char)*text) ? 0 : take_day(&text);
    if (strchr(text, '-')) {
        int date = take_date(&text);
        day = date >= YEAR ? day_of(date) : -1;
        text += strspn(text, " T");
    }
    if (day < 0 || !calendar_parse_time(text, local_minute))
        return false;
    *local_minute += day * MINUTES_PER_DAY;
    return true;
}

struct day_text calendar_day_text(int day)
{
    struct day_text date;
    unsigned number = (unsigned)date_of(day);
    snprintf(date.text, sizeof date.text, "%04u-%02u-%02u", number / YEAR, number % YEAR / MONTH,
             number % MONTH);
    return date;
}
