#include "proto/base/memory.h"
#include "proto/base/text.h"
#include "proto/os/log.h"
#include "proto/os/options.h"
#include "tools/cli/commands.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct subcommand {
    const char *name;
    int (*main)(int argc, char **argv);
    const char *summary;
} SUBCOMMANDS[] = {
    {"init", command_init, "start a commented show in a folder"},
    {"run", command_run, "start a daemon, a renderer and stand-in visitors together"},
    {"fake", command_fake, "send made-up visitors to a daemon"},
    {"replay", command_replay, "send a recorded crowd to a daemon"},
    {"track", command_track, "find people with a lidar or a camera, or in a file of one"},
    {"info", command_info, "sum up a log, or draw it"},
    {"export", command_export, "write any log as clean CSV"},
    {"sim", command_sim, "run a show on a virtual clock, with no network"},
    {"verify", command_verify, "check that a recording replays exactly"},
    {"check", command_check, "look for mistakes in a show file"},
    {"rehearse", command_rehearse, "run a show through days of crowds and faults, fast"},
    {"get", command_get, "print parameters of the running show"},
    {"set", command_set, "change a parameter, the scene or the blackout, or pull a trigger"},
    {"reference", command_reference, "print every element and attribute of the show file"},
    {"status", command_status, "ask a daemon how it is, and why nothing moves"},
    {"report", command_report, "print a show's visits, day by day"},
};

int command_fail(const struct error *error)
{
    log_failure(error->text);
    return EXIT_FAILURE;
}

static void print_usage(FILE *out)
{
    fputs("Usage: scoot COMMAND [OPTIONS]\n\nCommands:\n", out);
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS); i++)
        fprintf(out, "  %-9s %s\n", SUBCOMMANDS[i].name, SUBCOMMANDS[i].summary);
    fputs("\n'scoot COMMAND --help' gives a command's options; 'scoot --version' the version.\n", out);
}

static int dispatch(int argc, char **argv)
{
    const char *name = argv[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--version") == 0) {
        options_print_version();
        return EXIT_SUCCESS;
    }
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS); i++) {
        if (strcmp(name, SUBCOMMANDS[i].name) == 0)
            return SUBCOMMANDS[i].main(argc, argv);
        suggestion_offer(&suggestion, SUBCOMMANDS[i].name);
    }
    options_refuse("scoot", "there is no command \"%s\"%s", name,
                   suggestion_text(&suggestion, "\"", "\"").text);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    int status = dispatch(argc - 1, argv + 1);
    if (status == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE) {
        fprintf(stderr, "scoot: cannot write the result: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
