#include "tools/logs/dates.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { MAX_DATE_BYTES = 16, TM_FIRST_YEAR = 1900 };

/* Takes the next character if it is one of these, and returns it. */
static int take_one_of(struct span *rest, const char *characters)
{
    if (rest->length == 0 || !rest->text[0] || !strchr(characters, rest->text[0]))
        return 0;
    *rest = (struct span){rest->text + 1, rest->length - 1};
    return rest->text[-1];
}

/* -1 if there is no digit. */
static int take_digits(struct span *rest, int most)
{
    int value = -1;
    for (int digit; most-- > 0 && (digit = take_one_of(rest, "0123456789"));)
        value = (value < 0 ? 0 : 10 * value) + digit - '0';
    return value;
}

/* timegm() takes 30 February for a day in March, which shows as another day of the month. */
static bool day_to_seconds(int year, int month, int day, double *seconds)
{
    struct tm date = {.tm_year = year - TM_FIRST_YEAR, .tm_mon = month - 1, .tm_mday = day};
    time_t midnight = timegm(&date);
    if (year < 0 || date.tm_mon != month - 1 || date.tm_mday != day)
        return false;
    *seconds = (double)midnight;
    return true;
}

static int full_year(int year)
{
    return year >= 0 && year < 100 ? 2000 + year : year;
}

static void skip_any_of(struct span *rest, const char *characters)
{
    while (take_one_of(rest, characters))
        continue;
}

/* In English, whole or cut short anywhere: strptime() does not know "Sept". 0 if there is none. */
static int take_month_name(struct span *rest)
{
    static const char *const names[] = {"january",   "february", "march",    "april",
                                        "may",       "june",     "july",     "august",
                                        "september", "october",  "november", "december"};
    size_t length = 0;
    while (length < rest->length && isalpha((unsigned char)rest->text[length]))
        length++;
    for (int month = 1; month <= 12 && length >= 3; month++) {
        if (strncasecmp(rest->text, names[month - 1], length) == 0) {
            *rest = (struct span){rest->text + length, rest->length - length};
            return month;
        }
    }
    return 0;
}

/* "21 May 2024", "21-May-24" or "May 21, 2024". Takes nothing unless it is one. */
static bool take_named_date(struct span *text, double *seconds)
{
    struct span rest = *text;
    int day = take_digits(&rest, 2);
    skip_any_of(&rest, " -.");
    int month = take_month_name(&rest);
    skip_any_of(&rest, " -.");
    if (day < 0)
        day = take_digits(&rest, 2);
    skip_any_of(&rest, " ,");
    if (!day_to_seconds(full_year(take_digits(&rest, 4)), month, day, seconds))
        return false;
    *text = rest;
    return true;
}

static const char *date_format(char mark, bool is_year_first, enum date_order order)
{
    bool is_month_first = order == DATE_ORDER_MONTH_FIRST;
    if (mark == '-')
        return is_year_first ? "%Y-%m-%d" : is_month_first ? "%m-%d-%Y" : "%d-%m-%Y";
    if (mark == '/')
        return is_year_first ? "%Y/%m/%d" : is_month_first ? "%m/%d/%Y" : "%d/%m/%Y";
    return is_year_first ? "%Y.%m.%d" : "%d.%m.%Y";
}

static bool take_date(struct span *rest, enum date_order order, double *seconds)
{
    char text[MAX_DATE_BYTES] = "";
    memcpy(text, rest->text, rest->length < sizeof text ? rest->length : sizeof text - 1);
    text[strspn(text, "0123456789-/.")] = '\0';
    char *mark;
    bool is_year_first = strtol(text, &mark, 10) > 31;
    struct tm date = {0};
    const char *end = strptime(text, date_format(*mark, is_year_first, order), &date);
    if (!end || *end)
        return false;
    *rest = (struct span){rest->text + strlen(text), rest->length - strlen(text)};
    int year = date.tm_year + TM_FIRST_YEAR;
    return day_to_seconds(is_year_first ? year : full_year(year), date.tm_mon + 1, date.tm_mday, seconds);
}

/* strptime() has no fractions, and no hours past 23, as a stopwatch's "36:00:00" and "75:03.5" have. */
static bool take_time(struct span *rest, bool follows_date, double *seconds)
{
    int first = take_digits(rest, 3);
    int second = take_one_of(rest, ":") ? take_digits(rest, 2) : -1;
    bool has_third = take_one_of(rest, ":");
    int third = has_third ? take_digits(rest, 2) : 0;
    if (first < 0 || second < 0 || second > 59 || third < 0 || third > 60)
        return false;
    double fraction = 0;
    double place = 1;
    for (int digit = take_one_of(rest, ".,"); digit && (digit = take_one_of(rest, "0123456789"));)
        fraction += (digit - '0') * (place /= 10);

    *rest = span_trim(*rest);
    int half = take_one_of(rest, "AaPp");
    if (half && take_one_of(rest, "Mm"))
        first = first % 12 + (tolower(half) == 'p' ? 12 : 0);
    bool has_hours = has_third || follows_date || half;
    *seconds += (has_hours ? 3600 * first + 60 * second + third : 60 * first + second) + fraction;
    return true;
}

static void take_zone(struct span *rest, double *seconds)
{
    *rest = span_trim(*rest);
    if (span_starts_with(*rest, "UTC") || span_starts_with(*rest, "GMT"))
        *rest = (struct span){rest->text + 3, rest->length - 3};
    int sign = take_one_of(rest, "Z+-");
    if (sign != '+' && sign != '-')
        return;
    int hours = take_digits(rest, 2);
    take_one_of(rest, ":");
    int minutes = take_digits(rest, 2);
    *seconds -= (sign == '+' ? 60 : -60) * (60 * hours + (minutes > 0 ? minutes : 0));
}

bool date_to_seconds(struct span cell, enum date_order order, double *seconds)
{
    struct span rest = cell;
    *seconds = 0;
    bool has_date = take_named_date(&rest, seconds) || take_date(&rest, order, seconds);
    if (!has_date)
        rest = cell;
    else
        skip_any_of(&rest, "T_, ");
    if (has_date && rest.length == 0)
        return true;
    if (!take_time(&rest, has_date, seconds))
        return false;
    take_zone(&rest, seconds);
    return rest.length == 0;
}

enum date_order date_order_of(struct span cell, bool *is_doubtful)
{
    double day_first;
    double month_first;
    bool can_be_day_first = date_to_seconds(cell, DATE_ORDER_DAY_FIRST, &day_first);
    bool can_be_month_first = date_to_seconds(cell, DATE_ORDER_MONTH_FIRST, &month_first);
    *is_doubtful = can_be_day_first && can_be_month_first && day_first != month_first;
    if (can_be_day_first == can_be_month_first)
        return DATE_ORDER_UNKNOWN;
    return can_be_day_first ? DATE_ORDER_DAY_FIRST : DATE_ORDER_MONTH_FIRST;
}

struct time_unit time_unit_by_size(double time)
{
    static const struct time_unit units[] = {
        {"seconds", 1}, {"milliseconds", 1e-3}, {"microseconds", 1e-6}, {"nanoseconds", 1e-9}};
    return units[(time > 1e11) + (time > 1e14) + (time > 1e17)];
}
