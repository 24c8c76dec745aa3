#include "server/outputs/hook.h"

#include "proto/base/memory.h"
#include "proto/os/file.h"
#include "proto/os/process.h"
#include "server/net/handle.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_S = 60 };

void hook_close(struct hook *hook)
{
    if (hook->watch)
        uv_close((uv_handle_t *)hook->watch, handle_free);
    hook->watch = NULL;
    hook->pid = 0;
}

static void on_child_changed(uv_signal_t *watch, int signal)
{
    struct hook *hook = watch->data;
    int status;
    if (waitpid(hook->pid, &status, WNOHANG) != hook->pid)
        return;
    if (status != 0)
        log_throttled(&hook->complaints, LOG_LEVEL_WARNING, "the hook ended with status %d, signal %d",
                      WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                      WIFSIGNALED(status) ? WTERMSIG(status) : 0);
    hook_close(hook);
}

bool hook_poll(struct hook *hook, bool is_unwell)
{
    if (hook->pid && ++hook->seconds > PATIENCE_S)
        kill(-hook->pid, SIGKILL);
    return !hook->pid && is_unwell != hook->knows_unwell;
}

static void start(struct hook *hook, const struct process_plan *plan, uv_loop_t *loop)
{
    /* First, or a short command could end unnoticed. */
    hook->watch = memory_zeroed(1, sizeof *hook->watch);
    uv_signal_init(loop, hook->watch);
    uv_signal_start(hook->watch, on_child_changed, SIGCHLD);
    hook->watch->data = hook;
    hook->seconds = 0;
    hook->pid = process_start(plan);
    if (!hook->pid) {
        log_throttled(&hook->complaints, LOG_LEVEL_ERROR, "cannot run the hook: %s", strerror(errno));
        hook_close(hook);
    }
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
    const char *arguments[] = {"/bin/sh", "-c", command, NULL};
    const char *variables[] = {"NOTIFY_SOCKET",
                               hook->knows_unwell ? "SCOOT_HEALTH=unwell" : "SCOOT_HEALTH=ok",
                               buffer_text(&variable), NULL};
    const struct process_plan plan = {arguments, variables, buffer_text(&folder), .output_fd = STDERR_FILENO,
                                      .bond = PROCESS_DETACHED};
    start(hook, &plan, loop);
    buffer_free(&variable);
    buffer_free(&folder);
}
