/* TSPS. Its legacy mode has one argument less before the position, and shows it by leaving out the first
 * slash. */
#include "server/track/dialect.h"

#define MESSAGES(x)                                                                                   \
    (const struct person_message[])                                                                   \
    {                                                                                                 \
        {"TSPS/personEntered", REPORT_POSITION, 0, x}, {"TSPS/personUpdated", REPORT_POSITION, 0, x}, \
            {"TSPS/personMoved", REPORT_POSITION, 0, x}, {"TSPS/personWillLeave", REPORT_GONE, 0},    \
            {"TSPS/scene", REPORT_NOTHING}, {"TSPS/customEvent", REPORT_NOTHING},                     \
        {                                                                                             \
            0                                                                                         \
        }                                                                                             \
    }

/* Only an update's contour is sure to run from 0 to 1. Any other is in the pixels of a camera of unknown
 * size. */
static void translate_contour(struct translation *t, size_t first)
{
    const struct report *person = &t->reports->items[t->reports->count - 1];
    for (size_t i = first; i < t->message->count; i++)
        if (translate_at(t, i)->number > 2)
            return;
    if (person->kind == REPORT_POSITION)
        translate_outline(t, person->id, first);
}

static bool translate(struct translation *t)
{
    bool is_legacy = t->message->address[0] != '/';
    if (!translate_person(t, MESSAGES(is_legacy ? 2 : 3)))
        return false;
    if (!t->failed)
        translate_contour(t, is_legacy ? 12 : 20);
    return true;
}

const struct dialect TSPS_DIALECT = {DIALECT_TSPS, "tsps", .keeps_its_port = true, .timeout_s = 1,
                                     .translate = translate};
