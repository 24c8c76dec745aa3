/* OpenPTrack's JSON. Track rounds move people, and may leave some out; heartbeats say who is still there. */
#include "server/track/dialect.h"

#include <string.h>

/* Heartbeats count separately, so only track rounds are numbered. */
static void translate_header(struct translation *t)
{
    const struct argument *number = message_find(t->message, "seq");
    for (size_t i = 0; i < t->packet->count; i++)
        if (strcmp(t->packet->messages[i].address, "alive_IDs") == 0 ||
            strstr(t->packet->messages[i].address, "object_") ||
            strstr(t->packet->messages[i].address, "pose_"))
            number = NULL;
    translate_report(
        t, (struct report){.kind = REPORT_ROUND_NUMBER, .id = number ? translate_id(t, number) : 0});
}

static bool translate(struct translation *t)
{
    const struct message *m = t->message;
    if (strcmp(m->address, "people_tracks") == 0 || strcmp(m->address, "tracks") == 0) {
        if (m->count > 0)
            translate_report(t, translate_point(t, REPORT_STAGED, message_find(m, "id"), message_find(m, "x"),
                                                message_find(m, "y")));
    } else if (strcmp(m->address, "alive_IDs") == 0) {
        translate_say(t, REPORT_ROLL_CALL);
        translate_roll(t, 0, 0);
    } else if (strcmp(m->address, "header") == 0 && message_find(m, "frame_id")) {
        translate_header(t);
    } else {
        return false;
    }
    translate_say(t, REPORT_ROUND_END);
    return true;
}

const struct dialect OPENPTRACK_DIALECT = {DIALECT_OPENPTRACK, "openptrack", .keeps_its_port = true,
                                           .timeout_s = 1, .translate = translate};
