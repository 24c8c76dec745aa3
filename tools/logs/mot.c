/* MOTChallenge ground truth, results and detections: frame, id, a box, a confidence and more, usually with no
 * header. Detections have the id -1. */
#include "tools/logs/table.h"

#include <float.h>

enum { ROUND, ID, LEFT, TOP, WIDTH, HEIGHT, CONFIDENCE, CLASS, VISIBILITY };
enum { PEDESTRIAN = 1, PERSON_ON_VEHICLE = 2, STATIC_PERSON = 7, LAST_CLASS = 13 };
enum { MOST_COLUMNS = 10 };

static bool has_mot_header(const struct survey *survey)
{
    struct columns named = columns_from_header(&survey->header);
    const int *index = named.index;
    return survey->header.count > CLASS && span_contains(survey->header.items[CLASS], "lass") &&
           index[ROLE_ROUND] == ROUND && index[ROLE_ID] == ID && index[ROLE_LEFT] == LEFT &&
           index[ROLE_TOP] == TOP && index[ROLE_WIDTH] == WIDTH && index[ROLE_HEIGHT] == HEIGHT;
}

static bool fits(const struct survey *survey)
{
    if (survey_names_position(survey) && !has_mot_header(survey))
        return false;
    for (int column = LEFT; column < MOST_COLUMNS && (size_t)column < survey->width; column++)
        if (!survey_mostly(survey, column, -HUGE_VAL, HUGE_VAL, false))
            return false;
    /* Too many other tables have six to eight numbers in a row for that alone to decide. */
    bool is_likely =
        survey->width > VISIBILITY || survey->separator == ',' || survey_mostly(survey, ID, -1, -1, true);
    return is_likely && survey_mostly(survey, ROUND, 0, INT32_MAX, true) &&
           survey_mostly(survey, ID, -1, HUGE_VAL, true) &&
           survey_mostly(survey, WIDTH, DBL_MIN, HUGE_VAL, false) &&
           survey_mostly(survey, HEIGHT, DBL_MIN, HUGE_VAL, false);
}

/* Since 2016, ground truth also marks vehicles, reflections and whatever hides people. */
static bool has_classes(const struct survey *survey)
{
    return survey->width == VISIBILITY + 1 && survey_mostly(survey, CONFIDENCE, 0, 1, true) &&
           survey_mostly(survey, CLASS, 1, LAST_CLASS, true) &&
           survey_mostly(survey, VISIBILITY, 0, 1, false);
}

static bool is_person(const struct cells *row)
{
    double kind;
    return row->count <= CLASS || !cell_to_number(row->items[CLASS], '.', &kind) ||
           kind <= PERSON_ON_VEHICLE || kind == STATIC_PERSON;
}

bool mot_recognise(const struct log_reading *reading)
{
    return table_has_shape(reading, fits);
}

bool mot_read(struct log_reading *reading, struct error *error)
{
    struct table_form form = {"frame,id,left,top,width,height"};
    if (table_has_shape(reading, has_classes)) {
        reading_remark(reading,
                       "taking only the classes of people, %d, %d and %d; --columns %s takes every row",
                       PEDESTRIAN, PERSON_ON_VEHICLE, STATIC_PERSON, form.columns);
        form.is_person = is_person;
    }
    return table_read_form(reading, &form, error);
}
