/* TUIO 1.1. A point that stands still is not sent at all, so only `alive` or a long silence hides one. */
#include "server/track/dialects/tuio1.h"

#include "proto/base/memory.h"
#include "server/track/dialect.h"

#include <string.h>

static const struct profile {
    const char *name;
    size_t x_index;
} PROFILES[] = {{"2Dcur", 2}, {"25Dcur", 2}, {"3Dcur", 2},  {"2Dobj", 3}, {"25Dobj", 3},
                {"3Dobj", 3}, {"2Dblb", 2},  {"25Dblb", 2}, {"3Dblb", 2}};

static void end_round(struct translation *t, int channel)
{
    translate_report(t, (struct report){.kind = REPORT_ROUND_NUMBER,
                                        .channel = channel,
                                        .id = translate_id(t, translate_at(t, 1))});
    translate_report(t, (struct report){.kind = REPORT_ROUND_END, .channel = channel});
}

/* python-tuio closes all the profiles of a bundle with one fseq. */
static void end_open_rounds(struct translation *t)
{
    bool is_open[MAX_CHANNELS] = {0};
    for (const struct report *report = t->reports->items; report < t->reports->items + t->reports->count;
         report++)
        if (report->dialect == t->dialect && report->source == t->source &&
            (report->kind == REPORT_ROLL_CALL || report->kind == REPORT_ROUND_END))
            is_open[report->channel] = report->kind == REPORT_ROLL_CALL;
    for (int channel = 0; channel < MAX_CHANNELS; channel++)
        if (is_open[channel])
            end_round(t, channel);
}

void tuio1_translate_command(struct translation *t, int channel, struct tuio_places places)
{
    /* Augmenta's simulator sends a message with no arguments when somebody enters or leaves. */
    const char *command = t->message->count > 0 ? translate_at(t, 0)->text : "";
    if (!command) {
        translate_refuse(t, FAULT_BAD_ARGUMENTS, "the first argument is not a command");
    } else if (strcmp(command, "set") == 0) {
        /* The speeds that follow are not read: real senders put NaN there. */
        struct report report = translate_point(t, REPORT_STAGED, translate_at(t, places.id),
                                               translate_at(t, places.x), translate_at(t, places.y));
        report.channel = channel;
        translate_report(t, report);
    } else if (strcmp(command, "alive") == 0) {
        translate_report(t, (struct report){.kind = REPORT_ROLL_CALL, .channel = channel});
        translate_roll(t, channel, 1);
    } else if (strcmp(command, "fseq") == 0) {
        end_round(t, channel);
        if (!t->failed && t->message == &t->packet->messages[t->packet->count - 1])
            end_open_rounds(t);
    } else if (strcmp(command, "source") == 0 && translate_at(t, 1) && translate_at(t, 1)->text) {
        translate_report(t, (struct report){.kind = REPORT_NAME, .name = translate_at(t, 1)->text});
    } else {
        translate_say(t, REPORT_NOTHING);
    }
}

static bool translate(struct translation *t)
{
    if (strncmp(t->message->address, TUIO1_ROOT, strlen(TUIO1_ROOT)) != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
        if (strcmp(t->message->address + strlen(TUIO1_ROOT), PROFILES[i].name) == 0) {
            size_t x = PROFILES[i].x_index;
            tuio1_translate_command(t, (int)i, (struct tuio_places){1, x, x + 1});
            return true;
        }
    }
    return false;
}

const struct dialect TUIO1_DIALECT = {DIALECT_TUIO1,          "tuio",
                                      .keeps_its_port = true, .timeout_s = 5,
                                      .speaks_for_all = true, .translate = translate};
