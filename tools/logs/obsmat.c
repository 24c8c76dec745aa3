/* ETH's obsmat.txt: frame id x z y vx vz vy, with no header. The floor is x and y. */
#include "tools/logs/table.h"
#include "tools/logs/velocities.h"

static bool is_in_exponent_form(const struct survey *survey, int column)
{
    size_t row = 0;
    struct span cell;
    return survey_next_cell(survey, column, &row, &cell) &&
           (span_contains(cell, "e+") || span_contains(cell, "E+"));
}

/* As published, even the ids have exponents. Once a spreadsheet has saved it, the unused z still tells. */
static bool fits(const struct survey *survey)
{
    if (survey_names_position(survey) || survey->width < ETH_COLUMNS ||
        !survey_mostly(survey, ETH_ROUND, 0, HUGE_VAL, true) ||
        !survey_mostly(survey, ETH_ID, 0, HUGE_VAL, true))
        return false;
    bool is_flat = survey_mostly(survey, ETH_Z, 0, 0, true) && survey_mostly(survey, ETH_VZ, 0, 0, true);
    return is_flat || (survey->width == ETH_COLUMNS && is_in_exponent_form(survey, ETH_ID));
}

bool obsmat_recognise(const struct log_reading *reading)
{
    return table_has_shape(reading, fits);
}

bool obsmat_read(struct log_reading *reading, struct error *error)
{
    return table_read_form(reading, &(struct table_form){"frame,id,x,-,y"}, error);
}
