#include "tools/logs/survey.h"

#include "proto/base/memory.h"
#include "tools/logs/dates.h"
#include "tools/logs/median.h"
#include "tools/logs/round_rate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_VALUES_IN_ROW = 2 };

static bool is_number(struct span cell, double *value)
{
    return cell_to_number(cell, '.', value) || cell_to_number(cell, ',', value);
}

static size_t count_values(const struct cells *cells)
{
    size_t count = 0;
    double value;
    for (size_t i = 0; i < cells->count; i++)
        count += is_number(cells->items[i], &value) ||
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
            size_t values = cells_split_row(*separator, survey->lines[i], &cells) ? count_values(&cells) : 0;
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

static struct span uncomment(struct span line)
{
    for (line = span_trim(line); line.length > 0 && strchr("#%/", line.text[0]);)
        line = (struct span){line.text + 1, line.length - 1};
    return line;
}

/* The "#" in "#,id,x", and the label in "# Columns: id x", are columns only if the rows have room for them.
 */
static void drop_lead_in(struct cells *header, size_t width)
{
    size_t first = 0;
    while (header->count - first > width) {
        struct span cell = header->items[first];
        if (cell.length > 0 && cell.text[cell.length - 1] != ':')
            break;
        first++;
    }
    header->count -= first;
    memmove(header->items, header->items + first, header->count * sizeof *header->items);
}

/* It may mention x and y too, but its words do not match the rows' cells. */
static bool is_sentence(const struct survey *survey, const struct cells *cells, struct span line)
{
    return (span_contains(line, " and ") || span_contains(line, " are ")) &&
           (cells->count != survey->width || survey->separator == ' ' ||
            !memchr(line.text, survey->separator, line.length));
}

static bool names_columns(const struct survey *survey, const struct cells *cells)
{
    struct columns named = columns_from_header(cells);
    bool has_time = columns_have(&named, ROLE_TIME) || columns_have(&named, ROLE_ROUND);
    return columns_have_position(&named) && (has_time || cells->count == survey->width);
}

static void consider_header(struct survey *survey, struct span line)
{
    char separator = survey->separator;
    bool in_comment = span_is_comment(line);
    if (in_comment)
        line = uncomment(line);
    struct cells cells;
    cells_split(line, separator, &cells);
    if (in_comment && cells.count < 3)
        cells_split(line, separator = ' ', &cells);
    if (separator == ' ')
        join_units(&cells);
    if (in_comment)
        drop_lead_in(&cells, survey->width);
    if (is_sentence(survey, &cells, line))
        return;

    struct columns before = columns_from_header(&survey->header);
    bool has_names = names_columns(survey, &cells);
    if (columns_have_position(&before) && !in_comment && columns_take_units(&before, &cells) && !has_names) {
        survey->units = cells;
    } else if (has_names || (!in_comment && cells.count >= 3 && !columns_have_position(&before))) {
        survey->header = cells;
        survey->units.count = 0;
        survey->header_is_comment = in_comment;
        survey->header_ends_unnamed = separator != ' ' && line.text[line.length - 1] == separator;
    } else {
        return;
    }
    survey->preamble_lines = survey->first_row + 1;
}

static size_t usual_width(const struct survey *survey, char separator)
{
    size_t rows_of_width[MAX_CELLS + 1] = {0};
    size_t usual = 0;
    struct cells cells;
    for (size_t i = 0; i < survey->count; i++)
        if (cells_split_row(separator, survey->lines[i], &cells) &&
            count_values(&cells) >= MIN_VALUES_IN_ROW && ++rows_of_width[cells.count] >= rows_of_width[usual])
            usual = cells.count;
    return usual;
}

/* The rows start at the first that is mostly values, or as wide as the rest. A title may hold a number or
 * two. */
static void find_header(struct survey *survey)
{
    survey->width = usual_width(survey, survey->separator);
    struct cells cells;
    for (; survey->first_row < survey->count; survey->first_row++) {
        struct span line = survey->lines[survey->first_row];
        size_t values = cells_split_row(survey->separator, line, &cells) ? count_values(&cells) : 0;
        if (values >= MIN_VALUES_IN_ROW && cells.count >= 3 &&
            ((2 * values > survey->width && 2 * values > cells.count) || cells.count == survey->width))
            break;
        consider_header(survey, line);
    }
    if (survey->header.count == 0)
        survey->preamble_lines = survey->first_row;
}

double survey_round_rate(const struct survey *survey)
{
    double rate = 0;
    for (size_t i = 0; i < survey->first_row && rate == 0; i++) {
        char line[256];
        snprintf(line, sizeof line, "%.*s", (int)survey->lines[i].length, survey->lines[i].text);
        rate = round_rate_in(line);
    }
    return rate;
}

static bool numbers_its_rows(const struct survey *survey)
{
    struct span cell;
    double first = 0;
    double value;
    size_t count = 0;
    for (size_t row = 0; survey_next_cell(survey, 0, &row, &cell); count++)
        if (!is_number(cell, count ? &value : &first) || (count && value != first + (double)count))
            return false;
    return count > 1 && (first == 0 || first == 1);
}

/* R writes the rows' numbers under no name at all. */
static void make_room_for_row_numbers(struct survey *survey)
{
    struct cells *header = &survey->header;
    if (header->count == 0 || header->count + 1 != survey->width || survey->header_is_comment ||
        survey->header_ends_unnamed || !numbers_its_rows(survey) ||
        !span_starts_with(survey->lines[survey->first_row], "\""))
        return;
    memmove(header->items + 1, header->items, header->count++ * sizeof *header->items);
    header->items[0] = (struct span){"", 0};
}

struct survey *survey_create(const struct lines *lines)
{
    struct survey *survey = memory_zeroed(1, sizeof *survey);
    struct span head = lines_head(lines);
    while (survey->count < MAX_SURVEYED_LINES && span_take_line(&head, &survey->lines[survey->count]))
        survey->count++;
    survey->separator = choose_separator(survey);
    find_header(survey);
    make_room_for_row_numbers(survey);
    return survey;
}

bool survey_next_cell(const struct survey *survey, int column, size_t *row, struct span *cell)
{
    struct cells cells;
    while (column != NO_COLUMN && survey->first_row + *row < survey->count) {
        if (cells_split_row(survey->separator, survey->lines[survey->first_row + (*row)++], &cells) &&
            (size_t)column < cells.count) {
            *cell = cells.items[column];
            return true;
        }
    }
    return false;
}

bool survey_mostly(const struct survey *survey, int column, double min, double max, bool is_whole)
{
    size_t numbers = 0;
    size_t fitting = 0;
    size_t cells = 0;
    struct span cell;
    for (size_t row = 0; survey_next_cell(survey, column, &row, &cell); cells++) {
        double value;
        if (is_number(cell, &value)) {
            numbers++;
            fitting += value >= min && value <= max && (!is_whole || value == floor(value));
        }
    }
    return 2 * numbers > cells && 10 * fitting >= 9 * numbers;
}

double survey_usual_step(const struct survey *survey, int id_column)
{
    struct {
        double id, x, y;
    } *rows = memory_zeroed(survey->count, sizeof *rows), *row = rows;
    struct median steps = {0};
    struct cells cells;
    bool has_step = false;
    for (size_t i = survey->first_row; i < survey->count; i++) {
        if (!cells_split_row(survey->separator, survey->lines[i], &cells) || cells.count < 4 ||
            !is_number(cells.items[id_column], &row->id) || !is_number(cells.items[2], &row->x) ||
            !is_number(cells.items[3], &row->y))
            continue;
        size_t after = (size_t)(row - rows);
        while (after > 0 && rows[after - 1].id != row->id)
            after--;
        if (after > 0)
            median_add(&steps, hypot(row->x - rows[after - 1].x, row->y - rows[after - 1].y));
        has_step |= after > 0;
        row++;
    }
    free(rows);
    return has_step ? median_of(&steps) : HUGE_VAL;
}

bool survey_names_position(const struct survey *survey)
{
    struct columns named = columns_from_header(&survey->header);
    return columns_have_position(&named);
}
