#include "server/ledger/report.h"

#include "server/show/calendar.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A longer gap is more likely a clock that was wrong than a show that was off. */
enum { LONGEST_FILLED_DAYS = 366 };

/* The days of a report. Those on which the daemon never ran have no tallies. */
struct rows {
    struct ledger_day *days;
    size_t count, capacity;
    const char **zone_tallies;
    size_t zone_tally_count;
};

static void add_row(struct rows *rows, struct ledger_day day, struct period period)
{
    if (day.day < period.first || day.day > period.last)
        return;
    rows->days = memory_reserve(rows->days, &rows->capacity, rows->count + 1, sizeof day);
    rows->days[rows->count++] = day;
    for (size_t i = 0; i < day.count; i++) {
        bool is_new = strncmp(day.tallies[i].name, ZONE_TALLY, strlen(ZONE_TALLY)) == 0;
        for (size_t j = 0; j < rows->zone_tally_count && is_new; j++)
            is_new = strcmp(rows->zone_tallies[j], day.tallies[i].name) != 0;
        if (!is_new)
            continue;
        rows->zone_tallies = memory_resize(rows->zone_tallies, rows->zone_tally_count + 1, sizeof(char *));
        rows->zone_tallies[rows->zone_tally_count++] = day.tallies[i].name;
    }
}

static struct rows rows_of(const struct ledger *ledger, struct period period)
{
    struct rows rows = {0};
    for (size_t i = 0; i < ledger->count; i++) {
        int gap = i > 0 ? ledger->days[i].day - ledger->days[i - 1].day : 0;
        while (--gap > 0 && gap < LONGEST_FILLED_DAYS)
            add_row(&rows, (struct ledger_day){ledger->days[i].day - gap}, period);
        add_row(&rows, ledger->days[i], period);
    }
    return rows;
}

static void rows_free(struct rows *rows)
{
    free(rows->days);
    free(rows->zone_tallies);
}

static const char *const HEADINGS[] = {"visits", "mean_stay_s", "open_minutes", "unwell_minutes"};

static size_t count_columns(const struct rows *rows)
{
    return COUNT_OF(HEADINGS) + rows->zone_tally_count;
}

static const char *heading(const struct rows *rows, size_t column)
{
    return column < COUNT_OF(HEADINGS) ? HEADINGS[column] : rows->zone_tallies[column - COUNT_OF(HEADINGS)];
}

static double sum(const struct ledger_day *days, size_t count, const char *name)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += ledger_total(&days[i], name);
    return total;
}

/* Of some days together. All are whole numbers, which read the same in every country. */
static double figure(const struct rows *rows, size_t column, const struct ledger_day *days, size_t count)
{
    if (column >= COUNT_OF(HEADINGS))
        return sum(days, count, heading(rows, column));
    const double figures[] = {sum(days, count, TALLY_VISITS),
                              sum(days, count, TALLY_STAYED) / fmax(sum(days, count, TALLY_STAYS), 1),
                              sum(days, count, TALLY_OPEN) / 60, sum(days, count, TALLY_UNWELL) / 60};
    return figures[column];
}

void report_write_csv(const struct ledger *ledger, struct period period, struct buffer *out)
{
    struct rows rows = rows_of(ledger, period);
    buffer_printf(out, "date");
    for (size_t column = 0; column < count_columns(&rows); column++)
        buffer_printf(out, ",%s", heading(&rows, column));
    for (int hour = 0; hour < HOURS_PER_DAY; hour++)
        buffer_printf(out, ",visits_%02dh", hour);
    for (const struct ledger_day *day = rows.days; day < rows.days + rows.count; day++) {
        buffer_printf(out, "\n%s", calendar_day_text(day->day).text);
        for (size_t column = 0; column < count_columns(&rows); column++)
            buffer_printf(out, ",%.0f", figure(&rows, column, day, 1));
        for (int hour = 0; hour < HOURS_PER_DAY; hour++)
            buffer_printf(out, ",%.0f", (double)ledger_hours(day, TALLY_VISITS)[hour]);
    }
    buffer_printf(out, "\n");
    rows_free(&rows);
}

static void write_line(const struct rows *rows, const char *label, const struct ledger_day *days,
                       size_t count, struct buffer *out)
{
    double most = 0;
    int busiest = 0;
    buffer_printf(out, "%-10s", label);
    for (size_t column = 0; column < count_columns(rows); column++)
        buffer_printf(out, "  %*.0f", (int)strlen(heading(rows, column)), figure(rows, column, days, count));
    for (int hour = 0; hour < HOURS_PER_DAY; hour++) {
        double visits = 0;
        for (size_t i = 0; i < count; i++)
            visits += (double)ledger_hours(&days[i], TALLY_VISITS)[hour];
        busiest = visits > most ? hour : busiest;
        most = fmax(most, visits);
    }
    buffer_printf(out, most > 0 ? "  %02d:00\n" : "\n", busiest);
}

void report_write_table(const struct ledger *ledger, struct period period, struct buffer *out)
{
    struct rows rows = rows_of(ledger, period);
    buffer_printf(out, "%-10s", "date");
    for (size_t column = 0; column < count_columns(&rows); column++)
        buffer_printf(out, "  %s", heading(&rows, column));
    buffer_printf(out, "  busiest_hour\n");
    for (size_t i = 0; i < rows.count; i++)
        write_line(&rows, calendar_day_text(rows.days[i].day).text, &rows.days[i], 1, out);
    if (rows.count > 1)
        write_line(&rows, "in all", rows.days, rows.count, out);
    rows_free(&rows);
}

json_t *report_json(const struct ledger *ledger, struct period period)
{
    struct rows rows = rows_of(ledger, period);
    json_t *days = json_array();
    for (const struct ledger_day *day = rows.days; day < rows.days + rows.count; day++) {
        json_t *hours = json_array();
        for (int hour = 0; hour < HOURS_PER_DAY; hour++)
            json_array_append_new(hours, json_integer((json_int_t)ledger_hours(day, TALLY_VISITS)[hour]));
        json_array_append_new(
            days, json_pack("{ss so}", "date", calendar_day_text(day->day).text, "visits", hours));
    }
    rows_free(&rows);
    return days;
}
