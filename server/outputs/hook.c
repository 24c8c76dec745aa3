#include "server/outputs/hook.h"

#include "proto/base/memory.h"
#include "proto/os/file.h"
#include "server/net/handle.h"

#include <unistd.h>

enum { PATIENCE_S = 60 };

void hook_close(struct hook *hook)
{
    if (hook->process)
        uv_close((uv_handle_t *)hook->process, handle_free);
    hook->process = NULL;
}

static void on_exit_of(uv_process_t *process, int64_t status, int signal)
{
    struct hook *hook = process->data;
    if (status != 0 || signal != 0)
        log_throttled(&hook->complaints, LOG_LEVEL_WARNING, "the hook ended with status %d, signal %d",
                      (int)status, signal);
    hook_close(hook);
}

bool hook_poll(struct hook *hook, bool is_unwell)
{
    if (hook->process && ++hook->seconds > PATIENCE_S)
        uv_kill(-hook->process->pid, SIGKILL);
    return !hook->process && is_unwell != hook->knows_unwell;
}

/* The reasons quote trackers, so they travel in the environment and never in the command. */
void hook_run(struct hook *hook, const char *command, const char *reasons, const char *show_path,
              uv_loop_t *loop)
{
    hook->knows_unwell = reasons[0] != '\0';
    if (!command)
        return;
    struct buffer variable = {0};
    buffer_printf(&variable, "SCOOT_REASONS=%s", reasons);
    struct buffer folder = path_beside(show_path, ".");
    const char *arguments[] = {"/usr/bin/env",
                               "-u",
                               "NOTIFY_SOCKET",
                               hook->knows_unwell ? "SCOOT_HEALTH=unwell" : "SCOOT_HEALTH=ok",
                               buffer_text(&variable),
                               "/bin/sh",
                               "-c",
                               command,
                               NULL};
    uv_stdio_container_t streams[] = {
        {UV_IGNORE}, {UV_INHERIT_FD, .data.fd = STDERR_FILENO}, {UV_INHERIT_FD, .data.fd = STDERR_FILENO}};
    const uv_process_options_t options = {on_exit_of,
                                          arguments[0],
                                          (char **)arguments,
                                          .cwd = buffer_text(&folder),
                                          .flags = UV_PROCESS_DETACHED,
                                          .stdio_count = COUNT_OF(streams),
                                          .stdio = streams};

    hook->process = memory_zeroed(1, sizeof *hook->process);
    hook->process->data = hook;
    hook->seconds = 0;
    int status = uv_spawn(loop, hook->process, &options);
    if (status != 0) {
        log_throttled(&hook->complaints, LOG_LEVEL_ERROR, "cannot run the hook: %s", uv_strerror(status));
        hook_close(hook);
    }
    buffer_free(&variable);
    buffer_free(&folder);
}
