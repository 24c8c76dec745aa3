/* A renderer's mouse: "/scoot/pointer x y" while it is on the stage, and no arguments when it leaves. It may
 * rest for as long as it likes, and no tracker's calibration applies to it. */
#include "server/track/dialect.h"

static bool translate(struct translation *t)
{
    if (!translate_is(t, "scoot/pointer"))
        return false;
    struct argument id = {.is_number = true};
    if (t->message->count == 0)
        translate_say(t, REPORT_GONE);
    else
        translate_report(t, translate_point(t, REPORT_POSITION, &id, translate_at(t, 0), translate_at(t, 1)));
    return true;
}

const struct dialect POINTER_DIALECT = {DIALECT_POINTER, "pointer", .keeps_its_port = true, .timeout_s = 1,
                                        .translate = translate};
