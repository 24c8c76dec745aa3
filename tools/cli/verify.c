#include "proto/os/options.h"
#include "proto/os/simd_choice.h"
#include "server/record/replayer.h"
#include "tools/cli/commands.h"
#include "tools/cli/progress.h"

#include <inttypes.h>
#include <stdlib.h>

static bool judge(const struct replayer *replayer, struct error *error)
{
    printf("%" PRId64 " ticks replayed; %" PRIu64 " hashes match%s\n", replayer->ticks, replayer->matches,
           replayer->has_foreign_part ? "; those of another revision are not comparable" : "");
    if (replayer->mismatches > 0)
        return error_set(error, "the replay differs from the recording");
    if (replayer->damages > 0)
        return error_set(error, "the recording is damaged; the rest of it can still be replayed");
    return replayer->engine ||
           error_set(error,
                     "the recording is torn before its first whole block, so there is nothing to check");
}

int command_verify(int argc, char **argv)
{
    const struct command command = {
        "scoot verify", "RECORDING",
        "Runs a recording, one segment or a folder of them, through the engine, and checks every hash."};
    const char *path = options_parse(&command, argc, argv);
    struct error error;
    struct replayer replayer = {.simd = simd_choose(), .remarks = stderr};
    struct progress progress = {0};
    bool ok = replayer_open(&replayer, path, &error);
    while (ok && replayer_step(&replayer))
        progress_show(&progress, replayer_progress(&replayer), "tick %" PRId64, replayer.engine->tick);
    progress_end(&progress);
    ok = ok && judge(&replayer, &error);
    replayer_free(&replayer);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
