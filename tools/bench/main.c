#include "proto/os/options.h"
#include "proto/os/simd_choice.h"
#include "tools/bench/bench.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool as_json;
static int rows;

void report(const char *work, double figure, const char *unit, enum bound bound, double target)
{
    bool is_met = bound == AT_LEAST ? figure >= target : figure <= target;
    const char *side = bound == AT_LEAST ? "at_least" : "at_most";
    if (as_json) {
        printf("%s\n  {\"work\": \"%s\", \"figure\": %.4g, \"unit\": \"%s\"", rows++ ? "," : "", work, figure,
               unit);
        printf(bound == NO_TARGET ? "}" : ", \"%s\": %g, \"met\": %s}", side, target,
               is_met ? "true" : "false");
    } else {
        printf("%-58s %9.4g %-9s", work, figure, unit);
        printf(bound == NO_TARGET ? "\n" : " %s %-5g %s\n", bound == AT_LEAST ? ">=" : "<=", target,
               is_met ? "" : "MISSED");
    }
    fflush(stdout);
}

void must_agree(bool agrees, const char *work)
{
    if (agrees)
        return;
    fprintf(stderr, "scoot-bench: %s: the contenders do not agree\n", work);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"step", bench_step},     {"nature", bench_nature}, {"bodies", bench_bodies},
                 {"script", bench_script}, {"stream", bench_stream}, {"intake", bench_intake},
                 {"live", bench_live},     {"draw", bench_draw}};
    const struct flag flags[] = {{"json", NULL, "print the figures as JSON", .on = &as_json},
                                 {"against", "PATH",
                                  "race the scoot-render of another release, given by its whole path",
                                  .text = &rival_renderer},
                                 {0}};
    const struct command command = {"scoot-bench",
                                    "[PART]",
                                    "Measures the real engine against plain baselines. The parts: step, "
                                    "nature, bodies, script, stream, intake, live and draw.",
                                    {flags}};
    const char *only = options_parse(&command, argc, argv);
    size_t chosen = 0;
    while (only && chosen < COUNT_OF(parts) && strcmp(only, parts[chosen].name) != 0)
        chosen++;
    if (chosen == COUNT_OF(parts))
        options_refuse(command.name, "there is no part \"%s\"", only);

    signal(SIGPIPE, SIG_IGN);
    printf(as_json ? "{\"simd\": \"%s\", \"results\": [" : "Kernels: %s\n", simd_name(simd_choose()));
    for (size_t i = chosen; i < (only ? chosen + 1 : COUNT_OF(parts)); i++)
        parts[i].run();
    printf("%s", as_json ? "\n]}\n" : "");
    return EXIT_SUCCESS;
}
