/* Augmenta, versions 1 and 2. Their messages have the same types and different meanings. An update for an
 * unknown id is an entry, since the entry may have been lost. */
#include "server/track/dialect.h"

static const struct person_message MESSAGES[] = {
    {"au/personEntered", REPORT_POSITION, 0, 3},
    {"au/personUpdated", REPORT_POSITION, 0, 3},
    {"au/personWillLeave", REPORT_GONE, 0},
    {"au/scene", REPORT_NOTHING},
    {"object/enter", REPORT_POSITION, 1, 4},
    {"object/update", REPORT_POSITION, 1, 4},
    {"object/leave", REPORT_GONE, 1},
    {"object/enter/extra", REPORT_NOTHING},
    {"object/update/extra", REPORT_NOTHING},
    {"object/leave/extra", REPORT_NOTHING},
    {"scene", REPORT_NOTHING},
    {"fusion", REPORT_NOTHING},
    {0},
};

static bool translate(struct translation *t)
{
    /* Without its slash, "scene" is more likely somebody's XML. */
    return t->message->address[0] == '/' && translate_person(t, MESSAGES);
}

const struct dialect AUGMENTA_DIALECT = {DIALECT_AUGMENTA, "augmenta", .keeps_its_port = true, .timeout_s = 1,
                                         .translate = translate};
