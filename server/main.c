#include "proto/os/simd_choice.h"
#include "server/io/daemon.h"
#include "server/io/listen_flags.h"
#include "server/io/show_file.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    const char *scene = NULL;
    const struct flag flags[] = {
        {"scene", "NAME", "hold this scene, in place of the playlist", .text = &scene}, {0}};
    struct listen_flags listen_flags;
    listen_flags_init(&listen_flags);
    const struct command command = {
        "scootd",
        "[SHOW.xml]",
        "Runs a show: takes people's positions from trackers, and streams frames to renderers.\n"
        "Without a file it runs the built-in show.",
        {flags, listen_flags.table}};
    const char *path = options_parse(&command, argc, argv);

    struct error error;
    bool ok = false;
    struct show *show = show_file_load(path, &error);
    if (show) {
        struct show_listen listen = listen_flags_apply(&listen_flags, show, command.name);
        struct engine *engine = engine_create(show, scene, simd_choose(), &error);
        ok = engine && daemon_run(engine, &listen, &error);
        if (engine)
            engine_destroy(engine);
        show_destroy(show);
    }
    if (!ok)
        fprintf(stderr, "scootd: %s\n", error.text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
