#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/options.h"
#include "proto/os/simd_choice.h"
#include "server/driver/show_file.h"
#include "tools/cli/commands.h"
#include "tools/cli/progress.h"
#include "tools/rehearsal/rehearsal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS_PER_HOUR = 60 * TICKS_PER_MINUTE, TICKS_PER_DAY = 24 * TICKS_PER_HOUR };

static void report_rules(const struct rehearsal *r)
{
    const struct show *show = engine_show(r->engine);
    if (r->start_minute / MINUTES_PER_DAY >= FIRST_KNOWN_DAY)
        printf("From %s on, ", calendar_day_text(r->start_minute / MINUTES_PER_DAY).text);
    printf("the show opened %" PRIu64 " time%s.\n", r->openings, r->openings == 1 ? "" : "s");
    for (size_t i = 0; i < show->rules.count; i++)
        printf("The rule on line %d (%s) fired %" PRIu64 " times.\n", show_rule_at(show, i)->element.line,
               rule_label(show_rule_at(show, i)).text, engine_rule(r->engine, i).times);
    putchar('\n');
}

static void report(const struct rehearsal *r, double took_s)
{
    const struct census census = engine_census(r->engine);
    printf("Rehearsed %.2f hours, %.2f of them open, in %.1f s: %.0fx real time.\n",
           (double)engine_now(r->engine) / TICKS_PER_HOUR, (double)r->open_ticks / TICKS_PER_HOUR, took_s,
           (double)engine_now(r->engine) / TICKS_PER_SECOND / took_s);
    printf("%" PRIu64 " visitors; %" PRIu64 " found every node taken; %" PRIu64 " packets, %" PRIu64
           " of them refused; %" PRIu64 " reloads.\n",
           census.entered, census.overflow, census.packets, census.rejected, r->reloads);
    report_rules(r);
    for (enum check check = 0; check < CHECK_COUNT; check++) {
        bool needs_rest = check == CHECK_NOT_STUCK || check == CHECK_MEMORY;
        bool needs_visitors = check == CHECK_NOT_STUCK || check == CHECK_BALANCE;
        bool is_untried = (needs_rest && r->settled_bytes == 0) || (needs_visitors && census.entered == 0);
        const char *passed = is_untried ? "untried" : "ok";
        printf("  %-8s %s\n", check == r->failed ? "FAILED" : passed, CHECK_NAMES[check]);
    }
}

static bool explain_failure(struct rehearsal *r, const char *folder, struct error *error)
{
    struct buffer usual = state_path("");
    buffer_printf(&usual, "rehearsal-%lld", (long long)time(NULL));
    if (!folder)
        folder = buffer_text(&usual);
    if (rehearsal_save(r, folder, error))
        error_set(error, "'scoot sim --log %s --dump' reproduces it", folder);
    buffer_free(&usual);
    return error_prefix(error, "at tick %" PRId64 ", %s; ", engine_now(r->engine), r->failure.text);
}

int command_rehearse(int argc, char **argv)
{
    double days = 1;
    int seed = 1;
    const char *folder = NULL;
    const char *start = NULL;
    int start_minute = 0;
    const struct flag flags[] = {
        {"days", "N", "how many to rehearse; 0.1 will do (1)", .number = &days, .min = 1e-6, .max = 10000},
        {"time", "WHEN", "the local time at the start (the first opening after noon next Friday)",
         .text = &start},
        {"seed", "N", "another gives other crowds and faults (1)", .integer = &seed, .max = INT32_MAX},
        {"record", "DIR", "where a failure leaves its recording (in ~/.local/state/scoot)", .text = &folder},
        {0},
    };
    const struct command command = {
        "scoot rehearse",
        "[SHOW.xml]",
        "Runs a show through opening hours, crowds, empty rooms, reloads and every tracker fault, as fast as "
        "it\ncan, and checks that it stays sound.",
        {flags}};
    const char *path = options_parse(&command, argc, argv);
    if (start && !calendar_parse_moment(start, &start_minute))
        options_refuse(command.name, "--time takes " MOMENT_FORMS ", not \"%s\"", start);
    struct error error;
    struct show *show = show_file_load(path, &error);
    if (!show)
        return command_fail(&error);

    static struct rehearsal rehearsal;
    struct progress progress = {0};
    int64_t start_us = clock_now_us();
    rehearsal_init(&rehearsal, show, simd_choose(), (uint64_t)seed,
                   start ? start_minute : rehearsal_first_opening(show, calendar_minute(time(NULL))));
    for (int64_t tick = 0; (double)tick < days * TICKS_PER_DAY && rehearsal_step(&rehearsal); tick++)
        if (tick % TICKS_PER_SECOND == 0)
            progress_show(&progress, (double)tick / (days * TICKS_PER_DAY), "day %" PRId64 ", hour %" PRId64,
                          tick / TICKS_PER_DAY + 1, tick / TICKS_PER_HOUR % 24);
    progress_end(&progress);

    report(&rehearsal, (double)(clock_now_us() - start_us) / US_PER_SECOND);
    bool ok = rehearsal.failed == CHECK_COUNT || explain_failure(&rehearsal, folder, &error);
    rehearsal_free(&rehearsal);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
