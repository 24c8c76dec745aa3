/* `scoot report`. */
#include "server/ledger/report.h"
#include "proto/os/file.h"
#include "proto/os/options.h"
#include "server/show/calendar.h"
#include "tools/cli/commands.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The user's own, and the service's. */
enum { STATE_DIRECTORIES = 2 };

static const char SERVICE_STATE[] = "/var/lib/scoot";

static void load_latest(struct ledger *ledger, struct buffer states[STATE_DIRECTORIES])
{
    glob_t found = {0};
    for (int i = 0; i < STATE_DIRECTORIES; i++) {
        struct buffer pattern = path_in(buffer_text(&states[i]), LEDGERS_FOLDER "/*");
        glob(buffer_text(&pattern), i ? GLOB_APPEND : 0, NULL, &found);
        buffer_free(&pattern);
    }
    const char *latest = NULL;
    double latest_s = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat status = {0};
        stat(found.gl_pathv[i], &status);
        double written_s = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
        latest = written_s > latest_s ? found.gl_pathv[i] : latest;
        latest_s = written_s > latest_s ? written_s : latest_s;
    }
    if (latest)
        ledger_load(ledger, latest);
    if (ledger->count > 0)
        fprintf(stderr, "scoot: this is the report of %s, which ran last\n", ledger->show_path.text);
    globfree(&found);
}

/* A show that has run both ways has all its visits added up. */
static void load(struct ledger *ledger, const char *show_path)
{
    struct buffer own = state_path("");
    struct buffer states[STATE_DIRECTORIES] = {path_absolute(buffer_text(&own)),
                                               path_absolute(SERVICE_STATE)};
    for (int i = buffer_equal(&states[0], &states[1]); i < STATE_DIRECTORIES && show_path; i++) {
        struct buffer folder = ledger_folder(buffer_text(&states[i]), show_path);
        ledger_load(ledger, buffer_text(&folder));
        buffer_free(&folder);
    }
    if (!show_path)
        load_latest(ledger, states);
    for (int i = 0; i < STATE_DIRECTORIES; i++)
        buffer_free(&states[i]);
    buffer_free(&own);
}

int command_report(int argc, char **argv)
{
    const char *from = NULL;
    const char *to = NULL;
    bool as_csv = false;
    const struct flag flags[] = {
        {"from", "DATE", "the first day, as 2027-03-01", .text = &from},
        {"to", "DATE", "the last day", .text = &to},
        {"csv", NULL, "for a spreadsheet, and with the visits of each hour", .on = &as_csv},
        {0},
    };
    const struct command command = {
        "scoot report",
        "[SHOW.xml]",
        "Prints a show's visits, a row for each day. Without a show, those of the one that ran last.",
        {flags}};
    const char *path = options_parse(&command, argc, argv);
    struct period period = ALL_DAYS;
    if ((from && !calendar_parse_day(from, &period.first)) || (to && !calendar_parse_day(to, &period.last)))
        options_refuse(command.name, "--from and --to take a date that exists, such as 2027-03-01");
    if (period.last < period.first)
        options_refuse(command.name, "--to is before --from");

    struct ledger ledger = {0};
    struct buffer text = {0};
    struct error error;
    load(&ledger, path);
    if (ledger.damage.text[0])
        fprintf(stderr, "scoot: %s\n", ledger.damage.text);
    (as_csv ? report_write_csv : report_write_table)(&ledger, period, &text);
    bool is_shut_out = access(SERVICE_STATE, F_OK) == 0 && access(SERVICE_STATE, X_OK) != 0;
    bool ok = ledger.count > 0 ||
              error_set(&error, "there is no ledger%s%s%s", path ? " of " : "", path ? path : "",
                        is_shut_out ? " that this user may read; the service's is for the group scoot"
                                    : " yet; a daemon keeps one for each show that it runs");
    if (ok)
        fputs(buffer_text(&text), stdout);
    buffer_free(&text);
    ledger_free(&ledger);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
