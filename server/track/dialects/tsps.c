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

static bool translate(struct translation *t)
{
    return translate_person(t, MESSAGES(t->message->address[0] == '/' ? 3 : 2));
}

const struct dialect TSPS_DIALECT = {DIALECT_TSPS, "tsps", .keeps_its_port = true, .timeout_s = 1,
                                     .translate = translate};
