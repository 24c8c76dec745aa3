/* TUIO 1.1. A point that stands still is not sent at all, so only `alive` or a long silence hides one. */
#include "server/track/dialect.h"

#include "proto/base/memory.h"

#include <string.h>

static const struct profile {
    const char *name;
    size_t x_index;
} PROFILES[] = {{"2Dcur", 2}, {"25Dcur", 2}, {"3Dcur", 2},  {"2Dobj", 3}, {"25Dobj", 3},
                {"3Dobj", 3}, {"2Dblb", 2},  {"25Dblb", 2}, {"3Dblb", 2}};

static void translate_command(struct translation *t, int channel, const char *command)
{
    size_t x = PROFILES[channel].x_index;
    struct report report = {.kind = REPORT_NOTHING};
    if (strcmp(command, "set") == 0) {
        /* The speeds that follow are not read: real senders put NaN there. */
        report =
            translate_point(t, REPORT_STAGED, translate_at(t, 1), translate_at(t, x), translate_at(t, x + 1));
    } else if (strcmp(command, "fseq") == 0) {
        translate_report(t, (struct report){.kind = REPORT_ROUND_NUMBER,
                                            .channel = channel,
                                            .id = translate_id(t, translate_at(t, 1))});
        report.kind = REPORT_ROUND_END;
    } else if (strcmp(command, "source") == 0 && translate_at(t, 1) && translate_at(t, 1)->text) {
        report = (struct report){.kind = REPORT_NAME, .name = translate_at(t, 1)->text};
    } else if (strcmp(command, "alive") == 0) {
        report.kind = REPORT_ROLL_CALL;
    }
    report.channel = channel;
    translate_report(t, report);
    if (report.kind == REPORT_ROLL_CALL)
        translate_roll(t, channel, 1);
}

static bool translate(struct translation *t)
{
    static const char prefix[] = "/tuio/";
    if (strncmp(t->message->address, prefix, strlen(prefix)) != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
        if (strcmp(t->message->address + strlen(prefix), PROFILES[i].name) != 0)
            continue;
        /* Augmenta's simulator sends a message with no arguments when somebody enters or leaves. */
        const struct argument *command = translate_at(t, 0);
        if (command && !command->text)
            translate_refuse(t, FAULT_BAD_ARGUMENTS, "the first argument is not a command");
        else
            translate_command(t, (int)i, command ? command->text : "");
        return true;
    }
    return false;
}

const struct dialect TUIO1_DIALECT = {DIALECT_TUIO1,          "tuio",
                                      .keeps_its_port = true, .timeout_s = 5,
                                      .speaks_for_all = true, .translate = translate};
