/* A renderer's mouse: "/scoot/pointer x y" while it is on the stage, and no arguments when it leaves. It may
 * rest for as long as it likes, and no tracker's calibration applies to it. */
#include "server/track/dialect.h"

#include <string.h>

static bool translate(struct translation *t)
{
    if (strcmp(t->message->address, "/scoot/pointer") != 0)
        return false;
    struct argument id = {.is_number = true};
    if (t->message->count == 0)
        translate_report(t, (struct report){.kind = REPORT_GONE});
    else
        translate_report(t, translate_point(t, REPORT_POSITION, &id, translate_at(t, 0), translate_at(t, 1)));
    return true;
}

const struct dialect DIALECT_POINTER = {
    .name = "pointer", .keeps_its_port = true, .timeout_s = 1, .translate = translate};
