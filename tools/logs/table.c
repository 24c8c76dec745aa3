#include "tools/logs/table.h"

#include "tools/logs/arrangement.h"

#include <math.h>
#include <stdlib.h>

struct row {
    struct log_reading *reading;
    const struct arrangement *arrangement;
    struct cells cells;
    bool has_odd_id;
};

static bool find_cell(struct row *row, enum role role, struct span *cell)
{
    size_t index = (size_t)row->arrangement->columns.index[role];
    *cell = index < row->cells.count ? row->cells.items[index] : (struct span){"", 0};
    if (cell->length == 0)
        reading_bad_row(row->reading, "%s is missing", ROLE_NAMES[role]);
    return cell->length > 0;
}

static bool read_value(struct row *row, enum role role, double *value)
{
    const struct arrangement *arrangement = row->arrangement;
    struct span cell;
    if (!find_cell(row, role, &cell))
        return false;
    bool is_date = arrangement->time_is_date && (role == ROLE_TIME || role == ROLE_DATE);
    if (is_date ? date_to_seconds(cell, arrangement->date_order, value)
                : cell_to_number(cell, arrangement->decimal_mark, value) && paths_can_hold(*value))
        return true;
    reading_bad_row(row->reading, "%s is \"%.*s\", not a %s", ROLE_NAMES[role],
                    cell.length < 60 ? (int)cell.length : 60, cell.text, is_date ? "time" : "number");
    return false;
}

/* A thousand is exact and a thousandth is not, so dividing keeps 213 ms as 0.213. */
static double in_seconds(double time, double unit_s)
{
    return unit_s < 1 ? time / round(1 / unit_s) : time * unit_s;
}

static bool read_time(struct row *row, double *time_s)
{
    const struct arrangement *arrangement = row->arrangement;
    bool has_time = arrangement->columns.index[ROLE_TIME] != NO_COLUMN;
    double day_s = 0;
    if (!read_value(row, has_time ? ROLE_TIME : ROLE_ROUND, time_s))
        return false;
    if (!has_time)
        *time_s /= arrangement->rounds_per_s;
    else if (!arrangement->time_is_date)
        *time_s = in_seconds(*time_s, arrangement->columns.time_unit_s);
    else if (*time_s < SECONDS_PER_DAY && columns_have(&arrangement->columns, ROLE_DATE) &&
             !read_value(row, ROLE_DATE, &day_s))
        return false;
    *time_s += day_s;
    return true;
}

static bool read_position(struct row *row, double *x, double *y)
{
    if (columns_have(&row->arrangement->columns, ROLE_X))
        return read_value(row, ROLE_X, x) && read_value(row, ROLE_Y, y);
    bool has_size = columns_have(&row->arrangement->columns, ROLE_WIDTH);
    double across;
    double down;
    if (!read_value(row, ROLE_LEFT, x) || !read_value(row, ROLE_TOP, y) ||
        !read_value(row, has_size ? ROLE_WIDTH : ROLE_RIGHT, &across) ||
        !read_value(row, has_size ? ROLE_HEIGHT : ROLE_BOTTOM, &down))
        return false;
    *x = has_size ? *x + across / 2 : (*x + across) / 2;
    *y = has_size ? *y + down : down;
    return true;
}

static void read_row(struct row *row)
{
    double time_s;
    double x;
    double y;
    struct span id = {"", 0};
    bool has_id = columns_have(&row->arrangement->columns, ROLE_ID);
    if (row->cells.count > row->arrangement->width)
        reading_bad_row(row->reading, "there are %zu cells, not %zu", row->cells.count,
                        row->arrangement->width);
    else if (read_time(row, &time_s) && (!has_id || find_cell(row, ROLE_ID, &id)) &&
             read_position(row, &x, &y))
        paths_add(row->reading->paths, reading_person(row->reading, id, row->arrangement->decimal_mark),
                  time_s, x, y);
}

/* Where ids come first, a whole row that begins "#2" is a person's, and no comment. */
static bool split(struct row *row, struct span line)
{
    const struct arrangement *arrangement = row->arrangement;
    if (cells_split_row(arrangement->separator, line, &row->cells))
        return true;
    if (arrangement->columns.index[ROLE_ID] != 0)
        return false;
    cells_split(line, arrangement->separator, &row->cells);
    const struct span *cells = row->cells.items;
    double last;
    if (row->cells.count != arrangement->width || cells->length < 2 || is_space(cells->text[1]) ||
        !cell_to_number(cells[arrangement->width - 1], arrangement->decimal_mark, &last))
        return false;
    if (!row->has_odd_id)
        reading_remark(row->reading,
                       "assuming that \"%.*s\" on line %zu is an id; a comment needs a space after its mark",
                       (int)cells->length, cells->text, row->reading->lines.number);
    row->has_odd_id = true;
    return true;
}

static struct clock clock_of(const struct arrangement *arrangement)
{
    if (arrangement->time_is_date)
        return (struct clock){.has_face = true};
    bool counts_rounds = arrangement->rounds_per_s > 0;
    return (struct clock){.tick_s = counts_rounds ? 1 / arrangement->rounds_per_s
                                                  : arrangement->columns.time_unit_s};
}

bool table_read_form(struct log_reading *reading, const struct table_form *form, struct error *error)
{
    struct arrangement arrangement;
    struct survey *survey = survey_create(&reading->lines);
    bool ok = arrangement_discover(&arrangement, reading, survey, form->columns, error);
    free(survey);
    struct row row = {reading, &arrangement};
    struct span line;
    while (ok && lines_next(&reading->lines, &line))
        if (reading->lines.number > arrangement.preamble_lines && split(&row, line) &&
            (!form->is_person || form->is_person(&row.cells)))
            read_row(&row);
    reading->clock = clock_of(&arrangement);
    return ok;
}

bool table_has_shape(const struct log_reading *reading, bool (*fits)(const struct survey *survey))
{
    struct survey *survey = survey_create(&reading->lines);
    bool has_shape = !reading->options->columns && fits(survey);
    free(survey);
    return has_shape;
}

bool table_read(struct log_reading *reading, struct error *error)
{
    const size_t telling_bytes = 16;
    struct span head = lines_head(&reading->lines);
    if (head.length >= telling_bytes && memchr(head.text, '\0', telling_bytes))
        return error_set(error, "it is not a log that Scoot can read: it is not text");
    return table_read_form(reading, &(struct table_form){0}, error);
}
