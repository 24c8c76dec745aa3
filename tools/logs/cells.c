#include "tools/logs/cells.h"

#include "proto/base/memory.h"
#include "proto/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_BYTES = 64 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_separator(char c, char separator)
{
    return c == separator || (separator == ' ' && c == '\t');
}

static const char *skip_blanks(const char *at, const char *end, char separator)
{
    while (at < end && (*at == ' ' || (*at == '\t' && separator != '\t')))
        at++;
    return at;
}

/* In a row that spaces divide, "2024-05-01 12:00:00" is still one cell. */
static bool continues_date(struct span cell, struct span next)
{
    return cell.length >= 8 && cell.length <= 10 && next.length >= 4 &&
           (next.text[1] == ':' || next.text[2] == ':') && is_digit(next.text[0]) &&
           !memchr(cell.text, ':', cell.length) &&
           (cell.text[4] == '-' || cell.text[4] == '/' || cell.text[cell.length - 5] == '/' ||
            (cell.text[2] == '.' && cell.text[5] == '.'));
}

static const char *take_cell(const char *at, const char *end, char separator, struct span *cell)
{
    const char *start = at;
    const char *closing = NULL;
    if (at < end && (*at == '"' || *at == '\'')) {
        closing = memchr(at + 1, *start, (size_t)(end - at - 1));
        while (closing && closing + 1 < end && closing[1] == *start)
            closing = memchr(closing + 2, *start, (size_t)(end - closing - 2));
        at = closing ? closing : at;
    }
    while (at < end && !is_separator(*at, separator))
        at++;
    *cell = span_trim(closing ? (struct span){start + 1, (size_t)(closing - start - 1)}
                              : (struct span){start, (size_t)(at - start)});
    return at;
}

void cells_split(struct span line, char separator, struct cells *cells)
{
    const char *end = line.text + line.length;
    size_t count = 0;
    for (const char *at = skip_blanks(line.text, end, separator); at < end && count < MAX_CELLS; count++) {
        at = take_cell(at, end, separator, &cells->items[count]);
        at = skip_blanks(at + (at < end), end, separator);
        struct span *last = &cells->items[count];
        if (separator == ' ' && count > 0 && continues_date(last[-1], *last)) {
            last[-1].length = (size_t)(last->text + last->length - last[-1].text);
            count--;
        }
    }
    while (count > 0 && cells->items[count - 1].length == 0)
        count--;
    cells->count = count;
}

bool cells_split_row(char separator, struct span line, struct cells *cells)
{
    cells->count = 0;
    if (!span_is_comment(line))
        cells_split(line, separator, cells);
    return cells->count > 0;
}

/* The length of the mark between groups of thousands at the start of `rest`, or 0. */
static size_t group_mark_length(struct span rest, char decimal_mark)
{
    static const char *const marks[] = {" ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99"};
    size_t length = rest.text[0] == (decimal_mark == '.' ? ',' : '.');
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (span_starts_with(rest, marks[i]))
            length = strlen(marks[i]);
    size_t digits = 0;
    while (length + digits < rest.length && is_digit(rest.text[length + digits]))
        digits++;
    /* "1.234e+02" has no thousands, whatever the file's decimal mark. */
    bool has_exponent =
        length + digits < rest.length && tolower((unsigned char)rest.text[length + digits]) == 'e';
    return digits == 3 && !has_exponent ? length : 0;
}

/* Takes off a minus that the C library does not know: a true one, or an accountant's "(4)" or "4-". */
static bool take_odd_minus(struct span *cell)
{
    if (cell->length < 2)
        return false;
    char last = cell->text[cell->length - 1];
    if (span_starts_with(*cell, TRUE_MINUS))
        *cell = (struct span){cell->text + strlen(TRUE_MINUS), cell->length - strlen(TRUE_MINUS)};
    else if (cell->text[0] == '(' && last == ')')
        *cell = (struct span){cell->text + 1, cell->length - 2};
    else if (last == '-')
        cell->length--;
    else
        return false;
    return true;
}

bool cell_to_number(struct span cell, char decimal_mark, double *number)
{
    if (!memchr(cell.text, decimal_mark == '.' ? ',' : '.', cell.length) &&
        text_to_number(cell.text, cell.length, number))
        return isfinite(*number);

    char plain[MAX_NUMBER_BYTES];
    size_t length = 0;
    if (take_odd_minus(&cell))
        plain[length++] = '-';
    for (size_t i = 0; i < cell.length && length < sizeof plain; i++) {
        bool follows_digit = length > 0 && is_digit(plain[length - 1]);
        if (follows_digit)
            i += group_mark_length((struct span){cell.text + i, cell.length - i}, decimal_mark);
        plain[length++] = cell.text[i];
    }
    return text_to_number(plain, length, number) && isfinite(*number);
}

char cell_decimal_mark(struct span cell)
{
    double as_decimal;
    double as_group;
    take_odd_minus(&cell);
    const char *point = memrchr(cell.text, '.', cell.length);
    const char *comma = memrchr(cell.text, ',', cell.length);
    const char *last = !point || (comma && comma > point) ? comma : point;
    if (!last || !cell_to_number(cell, *last, &as_decimal))
        return 0;
    /* "1,234" could be either; "0,234", "1,23" and "1234,567" could not. */
    size_t whole_digits = (size_t)(last - cell.text) - (cell.text[0] == '-');
    bool could_be_group = !(point && comma) && whole_digits >= 1 && whole_digits <= 3 &&
                          last[-(ptrdiff_t)whole_digits] != '0' &&
                          cell_to_number(cell, *last == '.' ? ',' : '.', &as_group) && as_group != as_decimal;
    return (char)(could_be_group ? 0 : *last);
}
