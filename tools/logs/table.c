/* Any table with a row for each position: CSV, TSV, "frame id x y" text and PeTrack. */
#include "tools/logs/layout.h"

#include <ctype.h>
#include <math.h>

/* Beyond any real log, and safe to subtract and square. */
static const double MAX_MAGNITUDE = 1e30;

struct row {
    struct log_reading *reading;
    const struct layout *layout;
    struct cells cells;
    double last_time_s; /* NaN before the first row */
    bool has_passed_midnight;
};

static bool find_cell(struct row *row, enum role role, struct span *cell)
{
    size_t index = (size_t)row->layout->columns.index[role];
    *cell = index < row->cells.count ? row->cells.items[index] : (struct span){"", 0};
    if (cell->length == 0)
        reading_bad_row(row->reading, "%s is missing", ROLE_NAMES[role]);
    return cell->length > 0;
}

static bool read_value(struct row *row, enum role role, double *value)
{
    const struct layout *layout = row->layout;
    struct span cell;
    if (!find_cell(row, role, &cell))
        return false;
    bool is_date = layout->time_is_date && (role == ROLE_TIME || role == ROLE_DATE);
    if (is_date ? date_to_seconds(cell, layout->date_order, value)
                : cell_to_number(cell, layout->decimal_mark, value) && fabs(*value) < MAX_MAGNITUDE)
        return true;
    reading_bad_row(row->reading, "%s is \"%.*s\", not a %s", ROLE_NAMES[role],
                    cell.length < 60 ? (int)cell.length : 60, cell.text, is_date ? "time" : "number");
    return false;
}

/* A time without a date that lies most of a day from the row before is on the other side of midnight. */
static double nearest_midnight_s(struct row *row, double time_of_day_s)
{
    const double most_of_a_day_s = 20 * 3600;
    double day_s = isnan(row->last_time_s) ? 0 : SECONDS_PER_DAY * floor(row->last_time_s / SECONDS_PER_DAY);
    double step_s = day_s + time_of_day_s - row->last_time_s;
    if (fabs(step_s) > most_of_a_day_s) {
        day_s -= copysign(SECONDS_PER_DAY, step_s);
        if (!row->has_passed_midnight)
            reading_remark(row->reading, "assuming that line %zu passes midnight",
                           row->reading->lines.number);
        row->has_passed_midnight = true;
    }
    row->last_time_s = day_s + time_of_day_s;
    return day_s;
}

static bool read_time(struct row *row, double *time_s)
{
    const struct layout *layout = row->layout;
    bool has_time = layout->columns.index[ROLE_TIME] != NO_COLUMN;
    double day_s = 0;
    if (!read_value(row, has_time ? ROLE_TIME : ROLE_FRAME, time_s))
        return false;
    if (!has_time)
        *time_s /= layout->frames_per_s;
    else if (!layout->time_is_date)
        *time_s *= layout->columns.time_unit_s;
    else if (*time_s < SECONDS_PER_DAY && layout->columns.index[ROLE_DATE] == NO_COLUMN)
        day_s = nearest_midnight_s(row, *time_s);
    else if (*time_s < SECONDS_PER_DAY && !read_value(row, ROLE_DATE, &day_s))
        return false;
    *time_s += day_s;
    return true;
}

/* "7", "7.0" and "7.0e+00" are one person. Anything else is a name, taken as it is. */
static uint32_t person_of(struct row *row, struct span id)
{
    size_t digits = id.text[0] == '-';
    while (digits < id.length && isdigit((unsigned char)id.text[digits]))
        digits++;
    double number;
    char whole[32];
    if (digits < id.length && (id.text[digits] == '.' || id.text[digits] == ',') &&
        cell_to_number(id, row->layout->decimal_mark, &number) && fabs(number) < 1e15 &&
        number == floor(number))
        id = (struct span){whole, (size_t)snprintf(whole, sizeof whole, "%lld", (long long)number)};
    return paths_person(row->reading->paths, id.text, id.length);
}

static void read_row(struct row *row)
{
    double time_s;
    double x;
    double y;
    struct span id;
    if (row->cells.count > row->layout->width)
        reading_bad_row(row->reading, "there are %zu cells, not %zu", row->cells.count, row->layout->width);
    else if (read_time(row, &time_s) && find_cell(row, ROLE_ID, &id) && read_value(row, ROLE_X, &x) &&
             read_value(row, ROLE_Y, &y))
        paths_add(row->reading->paths, person_of(row, id), time_s, x, y);
}

bool table_read(struct log_reading *reading, struct error *error)
{
    struct layout layout;
    if (!layout_discover(&layout, reading, error))
        return false;
    struct row row = {reading, &layout, .last_time_s = (double)NAN};
    struct span line;
    while (lines_next(&reading->lines, &line))
        if (reading->lines.number > layout.preamble_lines && layout_split(layout.separator, line, &row.cells))
            read_row(&row);
    return true;
}
