#include "proto/os/options.h"
#include "proto/os/simd_choice.h"
#include "server/record/replayer.h"
#include "tools/cli/commands.h"
#include "tools/cli/progress.h"

#include <inttypes.h>
#include <stdlib.h>

enum { EXIT_NOT_COMPARED = 3 };

static int judge(const struct replayer *replayer)
{
    printf("%" PRId64 " ticks replayed; %" PRIu64 " hashes match\n", replayer->ticks, replayer->matches);
    if (replayer->mismatches > 0)
        return command_fail(&(struct error){"the replay differs from the recording"});
    if (replayer->damages > 0)
        return command_fail(
            &(struct error){"the recording is damaged; the rest of it can still be replayed"});
    if (replayer->partings > 0)
        fputs("scoot: the recording is whole, and replays under this release's physics, but not exactly\n",
              stderr);
    else if (replayer->matches == 0)
        fputs("scoot: the recording ends before its first hash, so nothing could be compared\n", stderr);
    return replayer->partings > 0 || replayer->matches == 0 ? EXIT_NOT_COMPARED : EXIT_SUCCESS;
}

int command_verify(int argc, char **argv)
{
    const struct command command = {
        "scoot verify", "RECORDING",
        "Runs a recording, one segment or a folder of them, through the engine, and checks every hash.\n"
        "Exits with 0 if all match; 1 if one differs or there is damage; 3 if nothing could be compared, or "
        "the\n"
        "physics has changed since and they part."};
    const char *path = options_parse(&command, argc, argv);
    struct error error;
    struct replayer replayer = {.simd = simd_choose(), .remarks = stderr};
    struct progress progress = {0};
    bool ok = replayer_open(&replayer, path, &error);
    while (ok && replayer_step(&replayer))
        progress_show(&progress, replayer_progress(&replayer), "tick %" PRId64, engine_now(replayer.engine));
    progress_end(&progress);
    int status = ok ? judge(&replayer) : command_fail(&error);
    replayer_free(&replayer);
    return status;
}
