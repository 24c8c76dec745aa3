#include "tools/logs/layout.h"

#include "proto/base/text.h"
#include "proto/limits.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SURVEYED_LINES = 2000, MIN_VALUES_IN_ROW = 2 };

static const char COLUMNS_HINT[] = "name them with --columns, such as --columns time,id,x,y";

/* The first lines of the file. */
struct survey {
    struct span lines[MAX_SURVEYED_LINES];
    size_t count;
    struct cells header;
    bool header_is_comment, header_ends_unnamed;
    size_t first_row;
};

static bool is_comment(struct span line)
{
    static const char *const spreadsheet_errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                                     "#NUM!",   "#REF!", "#VALUE!"};
    line = span_trim(line);
    for (size_t i = 0; span_starts_with(line, "#") && i < COUNT_OF(spreadsheet_errors); i++)
        if (span_starts_with(line, spreadsheet_errors[i]))
            return false;
    return span_starts_with(line, "#") || span_starts_with(line, "%") || span_starts_with(line, "//") ||
           span_starts_with(line, "\"#");
}

bool layout_split(char separator, struct span line, struct cells *cells)
{
    cells->count = 0;
    if (!is_comment(line))
        cells_split(line, separator, cells);
    return cells->count > 0;
}

static size_t count_values(const struct cells *cells)
{
    size_t count = 0;
    double value;
    for (size_t i = 0; i < cells->count; i++)
        count += cell_to_number(cells->items[i], '.', &value) ||
                 cell_to_number(cells->items[i], ',', &value) ||
                 date_to_seconds(cells->items[i], DATE_ORDER_UNKNOWN, &value);
    return count;
}

/* The one that leaves the fewest cells that are not values, for the most that are. */
static char choose_separator(const struct survey *survey)
{
    char best = ',';
    long best_score = 0;
    for (const char *separator = "\t;,| "; *separator; separator++) {
        long score = 0;
        struct cells cells;
        for (size_t i = 0; i < survey->count; i++) {
            size_t values = layout_split(*separator, survey->lines[i], &cells) ? count_values(&cells) : 0;
            if (values >= MIN_VALUES_IN_ROW)
                score += *separator == ' ' ? 3 * (long)values - (long)cells.count : 3 * (long)values;
        }
        if (score > best_score) {
            best = *separator;
            best_score = score;
        }
    }
    return best;
}

/* With spaces between the columns, "x [m]" is still one of them. */
static void join_units(struct cells *header)
{
    size_t kept = 0;
    for (size_t i = 0; i < header->count; i++) {
        struct span cell = header->items[i];
        if (kept > 0 && (span_starts_with(cell, "[") || span_starts_with(cell, "(")))
            header->items[kept - 1].length = (size_t)(cell.text + cell.length - header->items[kept - 1].text);
        else
            header->items[kept++] = cell;
    }
    header->count = kept;
}

/* "#<tab>id<tab>x" has a column called "#" only if the rows have room for one. */
static struct span uncomment(struct span line, const struct layout *layout)
{
    for (line = span_trim(line); line.length > 0 && strchr("#%/", line.text[0]);)
        line = (struct span){line.text + 1, line.length - 1};
    struct cells cells;
    cells_split(line, layout->separator, &cells);
    return cells.count > layout->width ? span_trim(line) : line;
}

static void consider_header(struct survey *survey, struct span line, const struct layout *layout)
{
    char separator = layout->separator;
    bool in_comment = is_comment(line);
    if (in_comment)
        line = uncomment(line, layout);
    struct cells cells;
    cells_split(line, separator, &cells);
    if (in_comment && cells.count < 3)
        cells_split(line, separator = ' ', &cells);
    if (separator == ' ')
        join_units(&cells);

    struct columns named = columns_from_header(&cells);
    struct columns before = columns_from_header(&survey->header);
    bool names_x_and_y = named.index[ROLE_X] != NO_COLUMN && named.index[ROLE_Y] != NO_COLUMN;
    if (names_x_and_y || (!in_comment && cells.count >= 3 && before.index[ROLE_X] == NO_COLUMN)) {
        survey->header = cells;
        survey->header_is_comment = in_comment;
        survey->header_ends_unnamed = separator != ' ' && line.text[line.length - 1] == separator;
    }
}

static size_t usual_width(const struct survey *survey, char separator)
{
    size_t rows_of_width[MAX_CELLS + 1] = {0};
    size_t usual = 0;
    struct cells cells;
    for (size_t i = 0; i < survey->count; i++)
        if (layout_split(separator, survey->lines[i], &cells) && count_values(&cells) >= MIN_VALUES_IN_ROW &&
            ++rows_of_width[cells.count] >= rows_of_width[usual])
            usual = cells.count;
    return usual;
}

/* The rows start at the first that is mostly values, or as wide as the rest. A title may hold a number or
 * two. */
static void find_header(struct survey *survey, struct layout *layout)
{
    layout->width = usual_width(survey, layout->separator);
    struct cells cells;
    for (; survey->first_row < survey->count; survey->first_row++) {
        struct span line = survey->lines[survey->first_row];
        size_t values = layout_split(layout->separator, line, &cells) ? count_values(&cells) : 0;
        if (values >= MIN_VALUES_IN_ROW && cells.count >= 3 &&
            (2 * values > layout->width || cells.count == layout->width))
            break;
        size_t width_before = survey->header.count;
        const char *start_before = survey->header.items[0].text;
        consider_header(survey, line, layout);
        if (survey->header.count != width_before || survey->header.items[0].text != start_before)
            layout->preamble_lines = survey->first_row + 1;
    }
    if (survey->header.count == 0)
        layout->preamble_lines = survey->first_row;
}

/* PeTrack writes "# framerate: 25 fps". */
static double frame_rate_in_preamble(const struct survey *survey)
{
    for (size_t i = 0; i < survey->first_row; i++) {
        char line[128];
        snprintf(line, sizeof line, "%.*s", (int)survey->lines[i].length, survey->lines[i].text);
        if (!strcasestr(line, "framerate") && !strcasestr(line, "frame rate") && !strcasestr(line, "fps"))
            continue;
        const char *digits = line + strcspn(line, "0123456789");
        size_t length = strspn(digits, "0123456789.,");
        double rate;
        while (length > 0 && !isdigit((unsigned char)digits[length - 1]))
            length--;
        if (text_to_number(digits, length, &rate) && rate > 0 && rate < 1e6)
            return rate;
    }
    return 0;
}

static bool assume_columns(struct layout *layout, struct log_reading *reading, const struct survey *survey,
                           struct error *error)
{
    const char *assumed = NULL;
    if (layout->width == 4) {
        assumed = "frame,id,x,y";
        reading->format = "frame-id-x-y";
    } else if (layout->width == 5 && layout->separator != ',') {
        assumed = "id,frame,x,y";
        reading->format = "petrack";
    }
    if (!assumed || survey->header.count == layout->width)
        return error_set(error, "cannot tell which of its %zu columns are x and y; %s", layout->width,
                         COLUMNS_HINT);
    reading_remark(reading, "there is no header; assuming --columns %s", assumed);
    return columns_apply_flag(&layout->columns, assumed, &survey->header, error);
}

static void remark_on_columns(const struct layout *layout, const struct log_reading *reading,
                              const struct cells *header)
{
    struct buffer text = {0};
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        int index = layout->columns.index[role];
        if (index != NO_COLUMN && (size_t)index < header->count)
            buffer_printf(&text, "%s%s from \"%.*s\"", text.size ? ", " : "", ROLE_NAMES[role],
                          (int)header->items[index].length, header->items[index].text);
    }
    if (text.size > 0)
        reading_remark(reading, "taking %s", buffer_text(&text));
    buffer_free(&text);
}

static bool settle_columns(struct layout *layout, struct log_reading *reading, const struct survey *survey,
                           struct error *error)
{
    struct columns *columns = &layout->columns;
    *columns = columns_from_header(&survey->header);
    if (reading->options->columns) {
        if (!columns_apply_flag(columns, reading->options->columns, &survey->header, error))
            return false;
    } else if (columns->index[ROLE_X] == NO_COLUMN || columns->index[ROLE_Y] == NO_COLUMN) {
        if (!assume_columns(layout, reading, survey, error))
            return false;
    } else if (layout->width > survey->header.count + survey->header_ends_unnamed &&
               !survey->header_is_comment) {
        return error_set(
            error,
            "its rows have %zu cells under a header of %zu; if decimal commas have split them, save "
            "it with semicolons, or else %s",
            layout->width, survey->header.count, COLUMNS_HINT);
    }
    if (columns->index[ROLE_TIME] != NO_COLUMN)
        columns->index[ROLE_FRAME] = NO_COLUMN;
    for (enum role role = ROLE_X; role <= ROLE_TIME; role++)
        if (columns->index[role] == NO_COLUMN &&
            (role != ROLE_TIME || columns->index[ROLE_FRAME] == NO_COLUMN))
            return error_set(error, "cannot find its %s column; %s", ROLE_NAMES[role], COLUMNS_HINT);
    if (survey->header.count > layout->width)
        layout->width = survey->header.count;
    remark_on_columns(layout, reading, &survey->header);
    return true;
}

/* Goes through one column of the surveyed rows. *row starts at 0. */
static bool next_cell(const struct survey *survey, const struct layout *layout, enum role role, size_t *row,
                      struct span *cell)
{
    int index = layout->columns.index[role];
    struct cells cells;
    while (index != NO_COLUMN && survey->first_row + *row < survey->count) {
        if (layout_split(layout->separator, survey->lines[survey->first_row + (*row)++], &cells) &&
            (size_t)index < cells.count) {
            *cell = cells.items[index];
            return true;
        }
    }
    return false;
}

static void settle_decimal_mark(struct layout *layout, const struct log_reading *reading,
                                const struct survey *survey)
{
    long votes_for_comma = 0;
    struct span doubtful = {0};
    for (enum role role = ROLE_X; role <= ROLE_FRAME; role++) {
        struct span cell;
        for (size_t row = 0; role != ROLE_ID && next_cell(survey, layout, role, &row, &cell);) {
            char mark = cell_decimal_mark(cell);
            votes_for_comma += (mark == ',') - (mark == '.');
            if (!mark && role <= ROLE_Y && memchr(cell.text, ',', cell.length))
                doubtful = cell;
        }
    }
    layout->decimal_mark =
        votes_for_comma > 0 || (votes_for_comma == 0 && doubtful.text && layout->separator != ',') ? ','
                                                                                                   : '.';
    if (reading->options->decimal)
        layout->decimal_mark = reading->options->decimal[0];
    else if (votes_for_comma == 0 && doubtful.text)
        reading_remark(reading, "assuming that the comma in \"%.*s\" marks %s; --decimal changes that",
                       (int)doubtful.length, doubtful.text,
                       layout->decimal_mark == ',' ? "decimals" : "thousands");
}

static void settle_date_order(struct layout *layout, const struct log_reading *reading,
                              const struct survey *survey)
{
    const char *flag = reading->options->dates;
    enum role role = layout->columns.index[ROLE_DATE] != NO_COLUMN ? ROLE_DATE : ROLE_TIME;
    struct span cell;
    bool is_doubtful = false;
    if (flag)
        layout->date_order = strcmp(flag, "mdy") == 0 ? DATE_ORDER_MONTH_FIRST : DATE_ORDER_DAY_FIRST;
    for (size_t row = 0;
         layout->date_order == DATE_ORDER_UNKNOWN && next_cell(survey, layout, role, &row, &cell);)
        layout->date_order = date_order_of(cell, &is_doubtful);
    if (layout->date_order == DATE_ORDER_UNKNOWN && is_doubtful)
        reading_remark(reading, "assuming that \"%.*s\" has the day first; --dates mdy changes that",
                       (int)cell.length, cell.text);
}

/* A spreadsheet's dates are days from 1900. Seconds from midnight can be as large, but take far larger steps.
 */
static bool counts_days(const struct layout *layout, const struct survey *survey, double first)
{
    const double year_1970 = 25569;
    const double year_2100 = 73051;
    size_t steps = 0;
    size_t large_steps = 0;
    double before = first;
    struct span cell;
    for (size_t row = 0; next_cell(survey, layout, ROLE_TIME, &row, &cell);) {
        double value;
        if (!cell_to_number(cell, layout->decimal_mark, &value))
            continue;
        steps += value != before;
        large_steps += fabs(value - before) > 5e-4;
        before = value;
    }
    return first > year_1970 && first < year_2100 && MAX_NODES * large_steps < steps;
}

/* Any Unix time since 1973 tells its unit by its size. */
static void settle_time(struct layout *layout, const struct log_reading *reading, const struct survey *survey)
{
    static const char *const units[] = {"seconds", "milliseconds", "microseconds", "nanoseconds"};
    struct span cell;
    double value = 0;
    for (size_t row = 0; !layout->time_is_date && next_cell(survey, layout, ROLE_TIME, &row, &cell) &&
                         !cell_to_number(cell, layout->decimal_mark, &value);)
        layout->time_is_date = date_to_seconds(cell, DATE_ORDER_DAY_FIRST, &value) ||
                               date_to_seconds(cell, DATE_ORDER_MONTH_FIRST, &value);
    if (layout->time_is_date) {
        settle_date_order(layout, reading, survey);
    } else if (layout->columns.time_unit_s == 0 && counts_days(layout, survey, value)) {
        layout->columns.time_unit_s = SECONDS_PER_DAY;
        reading_remark(reading,
                       "assuming that time is in a spreadsheet's days; --columns time_s=%d changes that",
                       layout->columns.index[ROLE_TIME] + 1);
    } else if (layout->columns.time_unit_s == 0) {
        size_t unit = (size_t)(value > 1e11) + (size_t)(value > 1e14) + (size_t)(value > 1e17);
        layout->columns.time_unit_s = pow(1e-3, (double)unit);
        reading_remark(reading, "assuming that time is in %s; --columns time_ms=%d or the like changes that",
                       units[unit], layout->columns.index[ROLE_TIME] + 1);
    }
}

static bool discover(struct layout *layout, struct log_reading *reading, struct survey *survey,
                     struct error *error)
{
    *layout = (struct layout){.separator = choose_separator(survey)};
    find_header(survey, layout);
    if (survey->first_row == survey->count)
        return error_set(error,
                         "it is not a log that Scoot can read: there is no row of numbers near its start");
    double own_rate = frame_rate_in_preamble(survey);
    reading->format = survey->header_is_comment && own_rate > 0 ? "petrack" : "csv";
    if (!settle_columns(layout, reading, survey, error))
        return false;
    settle_decimal_mark(layout, reading, survey);
    if (layout->columns.index[ROLE_TIME] != NO_COLUMN)
        settle_time(layout, reading, survey);
    else
        layout->frames_per_s = reading_frame_rate(reading, own_rate);
    return true;
}

bool layout_discover(struct layout *layout, struct log_reading *reading, struct error *error)
{
    struct survey *survey = memory_zeroed(1, sizeof *survey);
    struct span head = lines_head(&reading->lines);
    while (survey->count < MAX_SURVEYED_LINES && span_take_line(&head, &survey->lines[survey->count]))
        survey->count++;
    bool ok = discover(layout, reading, survey, error);
    free(survey);
    return ok;
}
