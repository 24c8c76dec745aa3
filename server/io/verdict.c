#include "server/io/verdict.h"

#include "server/driver/show_file.h"
#include "server/io/handle.h"

#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_TO_HOLD = 2, HOOK_PATIENCE_S = 60 };

void verdict_close(struct verdict *verdict)
{
    if (verdict->hook)
        uv_close((uv_handle_t *)verdict->hook, handle_free);
    verdict->hook = NULL;
}

static void on_hook_exit(uv_process_t *process, int64_t status, int signal)
{
    struct verdict *verdict = process->data;
    if (status != 0 || signal != 0)
        log_throttled(&verdict->complaints, LOG_LEVEL_WARNING, "the hook ended with status %d, signal %d",
                      (int)status, signal);
    verdict_close(verdict);
}

/* The reasons quote trackers, so they travel in the environment and never in the command. */
static void run_hook(struct verdict *verdict, const struct health *health, const char *command,
                     const char *show_path, uv_loop_t *loop)
{
    struct buffer reasons = {0};
    buffer_printf(&reasons, "SCOOT_REASONS=");
    for (size_t i = 0; i < health->reasons.count; i++)
        buffer_printf(&reasons, "%s%s", i ? "\n" : "", health->reasons.items[i].text);
    struct buffer folder = show_file_beside(show_path, ".");
    const char *arguments[] = {"/usr/bin/env",
                               "-u",
                               "NOTIFY_SOCKET",
                               verdict->is_unwell ? "SCOOT_HEALTH=unwell" : "SCOOT_HEALTH=ok",
                               buffer_text(&reasons),
                               "/bin/sh",
                               "-c",
                               command,
                               NULL};
    uv_stdio_container_t streams[] = {
        {UV_IGNORE}, {UV_INHERIT_FD, .data.fd = STDERR_FILENO}, {UV_INHERIT_FD, .data.fd = STDERR_FILENO}};
    const uv_process_options_t options = {on_hook_exit,
                                          arguments[0],
                                          (char **)arguments,
                                          .cwd = buffer_text(&folder),
                                          .flags = UV_PROCESS_DETACHED,
                                          .stdio_count = COUNT_OF(streams),
                                          .stdio = streams};

    verdict->hook = memory_zeroed(1, sizeof *verdict->hook);
    verdict->hook->data = verdict;
    verdict->hook_seconds = 0;
    int status = uv_spawn(loop, verdict->hook, &options);
    if (status != 0) {
        log_throttled(&verdict->complaints, LOG_LEVEL_ERROR, "cannot run the hook: %s", uv_strerror(status));
        verdict_close(verdict);
    }
    buffer_free(&reasons);
    buffer_free(&folder);
}

void verdict_review(struct verdict *verdict, const struct health *health, const struct show *show,
                    const char *show_path, uv_loop_t *loop)
{
    bool is_unwell = health->reasons.count > 0;
    verdict->seconds_in_doubt = is_unwell == verdict->is_unwell ? 0 : verdict->seconds_in_doubt + 1;
    if (verdict->seconds_in_doubt >= SECONDS_TO_HOLD) {
        verdict->is_unwell = is_unwell;
        log_throttled(&verdict->news, is_unwell ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO, "%s",
                      is_unwell ? health->reasons.items[0].text : "All is well again.");
    }

    /* One at a time, and the next is told how things are by then. */
    if (verdict->hook && ++verdict->hook_seconds > HOOK_PATIENCE_S)
        uv_kill(-verdict->hook->pid, SIGKILL);
    if (verdict->hook || is_unwell != verdict->is_unwell || is_unwell == verdict->hook_knows_unwell)
        return;
    verdict->hook_knows_unwell = is_unwell;
    if (show->hook.command)
        run_hook(verdict, health, show->hook.command, show_path, loop);
}
