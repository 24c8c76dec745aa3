#include "tools/logs/arrangement.h"

#include "proto/limits.h"
#include "tools/logs/velocities.h"

#include <math.h>
#include <string.h>

static const char COLUMNS_HINT[] = "name them with --columns, such as --columns time,id,x,y";

enum id_place { IDS_UNKNOWN, IDS_FIRST, IDS_SECOND };

/* PeTrack's rows, and "frame id x y" with further columns, differ only in which number comes first. One
 * person's positions lie close together, and one round's do not. */
static enum id_place place_ids(const struct survey *survey)
{
    const double clear_ratio = 3;
    if (!survey_mostly(survey, 0, 0, HUGE_VAL, true) || !survey_mostly(survey, 1, 0, HUGE_VAL, true))
        return IDS_UNKNOWN;
    double if_first = survey_usual_step(survey, 0);
    double if_second = survey_usual_step(survey, 1);
    if (clear_ratio * if_second < if_first)
        return IDS_SECOND;
    return clear_ratio * if_first < if_second ? IDS_FIRST : IDS_UNKNOWN;
}

static bool assume_columns(struct arrangement *arrangement, struct log_reading *reading,
                           const struct survey *survey, struct error *error)
{
    const char *assumed = arrangement->width == 3 ? "frame,x,y" : NULL;
    enum id_place place = arrangement->width > 4    ? place_ids(survey)
                          : arrangement->width == 4 ? IDS_SECOND
                                                    : IDS_UNKNOWN;
    if (place == IDS_SECOND) {
        assumed = "frame,id,x,y";
        reading->format = "frame-id-x-y";
    } else if (place == IDS_FIRST || (arrangement->width == 5 && arrangement->separator != ',')) {
        assumed = "id,frame,x,y";
        reading->format = "petrack";
    }
    if (!assumed || survey->header.count == arrangement->width)
        return error_set(error, "cannot tell which of its %zu columns are x and y; %s", arrangement->width,
                         COLUMNS_HINT);
    reading_remark(reading, "there is no header; assuming --columns %s", assumed);
    return columns_apply_flag(&arrangement->columns, assumed, &survey->header, error);
}

static void remark_on_columns(const struct arrangement *arrangement, const struct log_reading *reading,
                              const struct cells *header)
{
    struct buffer text = {0};
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        int index = arrangement->columns.index[role];
        if (index != NO_COLUMN && (size_t)index < header->count)
            buffer_printf(&text, "%s%s from \"%.*s\"", text.size ? ", " : "", ROLE_NAMES[role],
                          (int)header->items[index].length, header->items[index].text);
    }
    if (text.size > 0)
        reading_remark(reading, "taking %s", buffer_text(&text));
    buffer_free(&text);
}

static bool find_columns(struct arrangement *arrangement, struct log_reading *reading,
                         const struct survey *survey, const char *fixed, struct error *error)
{
    if (fixed) {
        reading_remark(reading, "it has the shape of the %s format; assuming --columns %s", reading->format,
                       fixed);
        return columns_apply_flag(&arrangement->columns, fixed, &survey->header, error);
    }
    arrangement->columns = columns_from_header(&survey->header);
    columns_take_units(&arrangement->columns, &survey->units);
    if (reading->options->columns)
        return columns_apply_flag(&arrangement->columns, reading->options->columns, &survey->header, error);
    if (!columns_have_position(&arrangement->columns))
        return assume_columns(arrangement, reading, survey, error);
    if (arrangement->width > survey->header.count + survey->header_ends_unnamed && !survey->header_is_comment)
        return error_set(
            error,
            "its rows have %zu cells under a header of %zu; if decimal commas have split them, save "
            "it with semicolons; or else give --columns a name, or a -, for each of the %zu",
            arrangement->width, survey->header.count, arrangement->width);
    return true;
}

/* A box with a size comes before x and y, which in MOT's tables are a placeholder for a place in the world.
 */
static void choose_box_or_point(struct columns *columns, const struct log_reading *reading)
{
    bool has_size = columns_have(columns, ROLE_WIDTH) && columns_have(columns, ROLE_HEIGHT);
    bool has_point = columns_have(columns, ROLE_X) && columns_have(columns, ROLE_Y);
    if (columns_have_box(columns) && (has_size || !has_point)) {
        reading_remark(reading, "assuming that a person stands at the bottom centre of their box; --columns "
                                "x=NUMBER,y=NUMBER takes a point");
        columns->index[ROLE_X] = columns->index[ROLE_Y] = NO_COLUMN;
        columns->index[has_size ? ROLE_RIGHT : ROLE_WIDTH] = NO_COLUMN;
        columns->index[has_size ? ROLE_BOTTOM : ROLE_HEIGHT] = NO_COLUMN;
        return;
    }
    if (has_point && has_size)
        reading_remark(reading,
                       "assuming that x and y are not a box's corner; --columns left=%d,top=%d changes that",
                       columns->index[ROLE_X] + 1, columns->index[ROLE_Y] + 1);
    for (enum role role = ROLE_LEFT; role < ROLE_COUNT; role++)
        columns->index[role] = NO_COLUMN;
}

static bool is_blank(const struct survey *survey, int column)
{
    struct span cell = {0};
    for (size_t row = 0; cell.length == 0 && survey_next_cell(survey, column, &row, &cell);)
        continue;
    return cell.length == 0;
}

static bool settle_columns(struct arrangement *arrangement, const struct log_reading *reading,
                           const struct survey *survey, struct error *error)
{
    struct columns *columns = &arrangement->columns;
    choose_box_or_point(columns, reading);
    if (!columns_have_position(columns))
        return error_set(error, "cannot find its %s column; %s", columns_have(columns, ROLE_X) ? "y" : "x",
                         COLUMNS_HINT);
    if (columns_have(columns, ROLE_TIME))
        columns->index[ROLE_ROUND] = NO_COLUMN;
    else if (!columns_have(columns, ROLE_ROUND))
        return error_set(error, "cannot find its time column; %s", COLUMNS_HINT);
    if (is_blank(survey, columns->index[ROLE_ID])) {
        columns->index[ROLE_ID] = NO_COLUMN;
        reading_remark(reading, "no column seems to hold ids; --columns id=NUMBER names one");
    }
    if (survey->header.count > arrangement->width)
        arrangement->width = survey->header.count;
    remark_on_columns(arrangement, reading, &survey->header);
    return true;
}

static void settle_decimal_mark(struct arrangement *arrangement, const struct log_reading *reading,
                                const struct survey *survey)
{
    long votes_for_comma = 0;
    struct span doubtful = {0};
    for (enum role role = ROLE_X; role < ROLE_COUNT; role++) {
        struct span cell;
        for (size_t row = 0; role != ROLE_ID && role != ROLE_DATE &&
                             survey_next_cell(survey, arrangement->columns.index[role], &row, &cell);) {
            char mark = cell_decimal_mark(cell);
            votes_for_comma += (mark == ',') - (mark == '.');
            if (!mark && (role <= ROLE_Y || role >= ROLE_LEFT) && memchr(cell.text, ',', cell.length))
                doubtful = cell;
        }
    }
    arrangement->decimal_mark =
        votes_for_comma > 0 || (votes_for_comma == 0 && doubtful.text && arrangement->separator != ',') ? ','
                                                                                                        : '.';
    if (reading->options->decimal)
        arrangement->decimal_mark = reading->options->decimal[0];
    else if (votes_for_comma == 0 && doubtful.text)
        reading_remark(reading, "assuming that the comma in \"%.*s\" marks %s; --decimal changes that",
                       (int)doubtful.length, doubtful.text,
                       arrangement->decimal_mark == ',' ? "decimals" : "thousands");
}

static void settle_date_order(struct arrangement *arrangement, const struct log_reading *reading,
                              const struct survey *survey)
{
    const char *flag = reading->options->dates;
    enum role role = arrangement->columns.index[ROLE_DATE] != NO_COLUMN ? ROLE_DATE : ROLE_TIME;
    struct span cell;
    bool is_doubtful = false;
    if (flag)
        arrangement->date_order = strcmp(flag, "mdy") == 0 ? DATE_ORDER_MONTH_FIRST : DATE_ORDER_DAY_FIRST;
    for (size_t row = 0; arrangement->date_order == DATE_ORDER_UNKNOWN &&
                         survey_next_cell(survey, arrangement->columns.index[role], &row, &cell);)
        arrangement->date_order = date_order_of(cell, &is_doubtful);
    if (arrangement->date_order == DATE_ORDER_UNKNOWN && is_doubtful)
        reading_remark(reading, "assuming that \"%.*s\" has the day first; --dates mdy changes that",
                       (int)cell.length, cell.text);
}

/* A spreadsheet's dates are days from 1900. Seconds from midnight can be as large, but take far larger steps.
 */
static bool counts_days(const struct arrangement *arrangement, const struct survey *survey, double first)
{
    const double year_1970 = 25569;
    const double year_2100 = 73051;
    size_t steps = 0;
    size_t large_steps = 0;
    double before = first;
    struct span cell;
    for (size_t row = 0; survey_next_cell(survey, arrangement->columns.index[ROLE_TIME], &row, &cell);) {
        double value;
        if (!cell_to_number(cell, arrangement->decimal_mark, &value))
            continue;
        steps += value != before;
        large_steps += fabs(value - before) > 5e-4;
        before = value;
    }
    return first > year_1970 && first < year_2100 && MAX_NODES * large_steps < steps;
}

static void settle_time(struct arrangement *arrangement, const struct log_reading *reading,
                        const struct survey *survey)
{
    struct span cell;
    double value = 0;
    for (size_t row = 0; !arrangement->time_is_date &&
                         survey_next_cell(survey, arrangement->columns.index[ROLE_TIME], &row, &cell) &&
                         !cell_to_number(cell, arrangement->decimal_mark, &value);)
        arrangement->time_is_date = date_to_seconds(cell, DATE_ORDER_DAY_FIRST, &value) ||
                                    date_to_seconds(cell, DATE_ORDER_MONTH_FIRST, &value);
    if (arrangement->time_is_date) {
        settle_date_order(arrangement, reading, survey);
    } else if (arrangement->columns.time_unit_s == 0 && counts_days(arrangement, survey, value)) {
        arrangement->columns.time_unit_s = SECONDS_PER_DAY;
        reading_remark(reading,
                       "assuming that time is in a spreadsheet's days; --columns time_s=%d changes that",
                       arrangement->columns.index[ROLE_TIME] + 1);
    } else if (arrangement->columns.time_unit_s == 0) {
        struct time_unit unit = time_unit_by_size(value);
        arrangement->columns.time_unit_s = unit.seconds;
        reading_remark(reading, "assuming that time is in %s; --columns time_ms=%d or the like changes that",
                       unit.name, arrangement->columns.index[ROLE_TIME] + 1);
    }
}

static double settle_round_rate(const struct arrangement *arrangement, const struct log_reading *reading,
                                const struct survey *survey, double own_rate)
{
    bool is_open = reading->options->rounds_per_s == 0 && own_rate == 0;
    double implied_rate = is_open && arrangement->columns.index[ROLE_ROUND] == 0
                              ? velocities_round_rate(survey, arrangement->decimal_mark)
                              : 0;
    if (implied_rate == 0)
        return reading_round_rate(reading, own_rate);
    reading_remark(reading, "assuming %g frames a second, as its velocities imply; --fps changes that",
                   implied_rate);
    return implied_rate;
}

bool arrangement_discover(struct arrangement *arrangement, struct log_reading *reading,
                          const struct survey *survey, const char *fixed_columns, struct error *error)
{
    *arrangement = (struct arrangement){survey->separator, .preamble_lines = survey->preamble_lines,
                                        .width = survey->width};
    if (survey->first_row == survey->count)
        return error_set(error,
                         "it is not a log that Scoot can read: there is no row of numbers near its start");
    double own_rate = survey_round_rate(survey);
    if (!fixed_columns && survey->header_is_comment && own_rate > 0)
        reading->format = "petrack";
    if (!find_columns(arrangement, reading, survey, fixed_columns, error) ||
        !settle_columns(arrangement, reading, survey, error))
        return false;
    settle_decimal_mark(arrangement, reading, survey);
    if (columns_have(&arrangement->columns, ROLE_TIME))
        settle_time(arrangement, reading, survey);
    else
        arrangement->rounds_per_s = settle_round_rate(arrangement, reading, survey, own_rate);
    return true;
}
