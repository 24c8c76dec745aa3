/* Scoot's own messages, for trackers with no protocol of their own. Like EyesWeb, they never say that a point
 * is lost: they go on sending its last value, or fall silent. */
#include "server/track/dialect.h"

#include <string.h>

static void translate_list(struct translation *t)
{
    if (t->message->count % 2 != 0)
        translate_refuse(t, FAULT_BAD_ARGUMENTS, "%zu values are not a list of x y pairs", t->message->count);
    translate_say(t, REPORT_EVERYBODY);
    for (size_t slot = 0; slot < t->message->count / 2; slot++) {
        struct argument id = {.is_number = true, .number = (double)slot};
        translate_report(t, translate_point(t, REPORT_POSITION, &id, translate_at(t, 2 * slot),
                                            translate_at(t, 2 * slot + 1)));
    }
}

static bool is_under_our_root(const struct translation *t)
{
    return strcmp(t->packet->messages[0].address, "frame") == 0;
}

/* Another tracker's <frame>, full of other elements, is not an empty room. */
static bool is_ours(const struct translation *t)
{
    if (t->message != t->packet->messages)
        return false;
    for (size_t i = 1; i < t->packet->count; i++)
        if (strcmp(t->packet->messages[i].address, "node") == 0)
            return true;
    return t->packet->count == 1;
}

static bool translate(struct translation *t)
{
    const struct message *m = t->message;
    if (translate_is(t, "scoot/node"))
        translate_report(t, translate_point(t, REPORT_POSITION, translate_at(t, 0), translate_at(t, 1),
                                            translate_at(t, 2)));
    else if (translate_is(t, "scoot/nodes"))
        translate_list(t);
    else if (strcmp(m->address, "node") == 0 && is_under_our_root(t))
        translate_report(t, translate_point(t, REPORT_POSITION, message_find(m, "id"), message_find(m, "x"),
                                            message_find(m, "y")));
    else if (strcmp(m->address, "frame") == 0 && is_ours(t))
        translate_say(t, REPORT_EVERYBODY);
    else
        return false;
    return true;
}

const struct dialect SLOTS_DIALECT = {DIALECT_SLOTS, "slots", .repeats = 15, .timeout_s = 1,
                                      .translate = translate};
