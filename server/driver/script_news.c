#include "server/driver/script_news.h"

#include "proto/os/log.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void tell(const struct engine *engine, bool is_logged, enum log_level level, const char *line)
{
    int length = (int)strcspn(line, "\n");
    if (is_logged)
        log_line(level, "%.*s", length, line);
    else
        fprintf(stderr, "scoot: tick %" PRId64 ": %.*s\n", engine_now(engine) - 1, length, line);
}

static void tell_all(const struct engine *engine, bool is_logged)
{
    struct script_view script;
    for (size_t i = 0; engine_script(engine, i, &script); i++) {
        for (const char *line = script.printed; *line; line = strchr(line, '\n') + 1)
            tell(engine, is_logged, LOG_LEVEL_INFO, line);
        if (!script.stop_is_news)
            continue;
        struct error stop;
        error_set(&stop, "the script has stopped: %s", script.problem);
        tell(engine, is_logged, LOG_LEVEL_WARNING, stop.text);
    }
}

void script_news_log(const struct engine *engine)
{
    tell_all(engine, true);
}

void script_news_print(const struct engine *engine)
{
    tell_all(engine, false);
}
