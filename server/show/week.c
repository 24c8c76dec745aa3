#include "server/show/week.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool hours_hold(struct hours hours, int minute_of_week)
{
    if (minute_of_week == MINUTE_UNKNOWN)
        return true;
    int since_start = (minute_of_week - hours.from + MINUTES_PER_WEEK) % MINUTES_PER_WEEK;
    int length = hours.to > hours.from ? hours.to - hours.from : hours.to - hours.from + MINUTES_PER_DAY;
    return (hours.days >> since_start / MINUTES_PER_DAY & 1) && since_start % MINUTES_PER_DAY < length;
}

bool week_parse_time(const char *text, int *minute_of_day)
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

bool week_parse_days(const char *text, unsigned *days)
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

bool week_parse_moment(const char *text, int *minute_of_week)
{
    int day = isdigit((unsigned char)*text) ? 0 : take_day(&text);
    if (day < 0 || !week_parse_time(text, minute_of_week))
        return false;
    *minute_of_week = (*minute_of_week + day * MINUTES_PER_DAY) % MINUTES_PER_WEEK;
    return true;
}
