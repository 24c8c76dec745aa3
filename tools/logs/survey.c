#include "tools/logs/survey.h"

#include "proto/base/memory.h"
#include "proto/base/text.h"
#include "tools/logs/dates.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MIN_VALUES_IN_ROW = 2 };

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

/* "#<tab>id<tab>x" has a column called "#" only if the rows have room for one. */
static struct span uncomment(const struct survey *survey, struct span line)
{
    for (line = span_trim(line); line.length > 0 && strchr("#%/", line.text[0]);)
        line = (struct span){line.text + 1, line.length - 1};
    struct cells cells;
    cells_split(line, survey->separator, &cells);
    return cells.count > survey->width ? span_trim(line) : line;
}

static void consider_header(struct survey *survey, struct span line)
{
    char separator = survey->separator;
    bool in_comment = span_is_comment(line);
    if (in_comment)
        line = uncomment(survey, line);
    struct cells cells;
    cells_split(line, separator, &cells);
    if (in_comment && cells.count < 3)
        cells_split(line, separator = ' ', &cells);
    if (separator == ' ')
        join_units(&cells);

    struct columns named = columns_from_header(&cells);
    struct columns before = columns_from_header(&survey->header);
    if (columns_have_position(&named) ||
        (!in_comment && cells.count >= 3 && !columns_have_position(&before))) {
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
            (2 * values > survey->width || cells.count == survey->width))
            break;
        size_t width_before = survey->header.count;
        const char *start_before = survey->header.items[0].text;
        consider_header(survey, line);
        if (survey->header.count != width_before || survey->header.items[0].text != start_before)
            survey->preamble_lines = survey->first_row + 1;
    }
    if (survey->header.count == 0)
        survey->preamble_lines = survey->first_row;
}

/* PeTrack writes "# framerate: 25 fps". */
double survey_frame_rate(const struct survey *survey)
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

struct survey *survey_create(const struct lines *lines)
{
    struct survey *survey = memory_zeroed(1, sizeof *survey);
    struct span head = lines_head(lines);
    while (survey->count < MAX_SURVEYED_LINES && span_take_line(&head, &survey->lines[survey->count]))
        survey->count++;
    survey->separator = choose_separator(survey);
    find_header(survey);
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
        if (cell_to_number(cell, '.', &value) || cell_to_number(cell, ',', &value)) {
            numbers++;
            fitting += value >= min && value <= max && (!is_whole || value == floor(value));
        }
    }
    return 2 * numbers > cells && 10 * fitting >= 9 * numbers;
}

bool survey_names_position(const struct survey *survey)
{
    struct columns named = columns_from_header(&survey->header);
    return columns_have_position(&named);
}
