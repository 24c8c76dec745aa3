#include "tools/logs/dates.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { DAYS_FROM_YEAR_0_TO_1970 = 719468 };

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

/* Counts from March, so that the leap day comes last. */
static int days_from_1970(int year, int month, int day)
{
    year -= month <= 2;
    int day_of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    return 365 * year + year / 4 - year / 100 + year / 400 + day_of_year - DAYS_FROM_YEAR_0_TO_1970;
}

static bool day_to_seconds(int year, int month, int day, double *seconds)
{
    if (year < 0 || month < 1 || month > 12 || day < 1 ||
        days_from_1970(year, month, day) >= days_from_1970(year + month / 12, month % 12 + 1, 1))
        return false;
    *seconds = (double)days_from_1970(year, month, day) * SECONDS_PER_DAY;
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

/* In English, whole or cut short. 0 if there is none. */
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

static bool take_date(struct span *rest, enum date_order order, double *seconds)
{
    int first = take_digits(rest, 4);
    int mark = take_one_of(rest, "-/.");
    int second = take_digits(rest, 2);
    if (first < 0 || !mark || take_one_of(rest, "-/.") != mark)
        return false;
    int third = take_digits(rest, 4);
    bool is_month_first = first <= 31 && mark != '.' && order == DATE_ORDER_MONTH_FIRST;
    int year = first > 31 ? first : full_year(third);
    int month = is_month_first ? first : second;
    int day = first > 31 ? third : first + second - month;
    return day_to_seconds(year, month, day, seconds);
}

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
