#include "server/io/verdict.h"

#include "proto/base/text.h"
#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "server/io/handle.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_TO_HOLD = 2, HOOK_PATIENCE_S = 60, TELLING_WORDS = 6 };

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
    struct buffer folder = path_beside(show_path, ".");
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

/* The figures in a sentence, and what it quotes at its end, change while its cause stays. */
static uint64_t kind_of(const char *sentence)
{
    uint64_t hash = 0;
    for (int words = 0; *sentence && words < TELLING_WORDS; words++) {
        size_t length = strcspn(sentence, " ");
        double number;
        if (!text_to_number(sentence, length - (length > 1 && ispunct((unsigned char)sentence[length - 1])),
                            &number))
            hash = hash_bytes(hash, sentence, length);
        sentence += length + (sentence[length] == ' ');
    }
    return hash;
}

/* A reason that the throttle holds back is tried again for as long as it stands. */
static void log_reasons(struct verdict *verdict, const struct sentences *reasons)
{
    struct standing now[HEALTH_MAX_SENTENCES];
    for (size_t i = 0; i < reasons->count; i++) {
        now[i] = (struct standing){kind_of(reasons->items[i].text)};
        bool has_held = !verdict->log_knows_unwell;
        for (size_t j = 0; j < verdict->reason_count; j++) {
            has_held |= verdict->reasons[j].kind == now[i].kind;
            now[i].is_logged |= verdict->reasons[j].kind == now[i].kind && verdict->reasons[j].is_logged;
        }
        if (verdict->is_unwell && has_held && !now[i].is_logged &&
            throttle_pass(&verdict->news, clock_now_us())) {
            log_warning("%s", reasons->items[i].text);
            now[i].is_logged = verdict->log_knows_unwell = true;
        }
    }
    verdict->reason_count = reasons->count;
    memcpy(verdict->reasons, now, reasons->count * sizeof *now);
    if (!verdict->is_unwell && verdict->log_knows_unwell)
        log_info("All is well again.");
    verdict->log_knows_unwell &= verdict->is_unwell;
}

void verdict_review(struct verdict *verdict, const struct health *health, const struct show *show,
                    const char *show_path, uv_loop_t *loop)
{
    bool is_unwell = health->reasons.count > 0;
    verdict->seconds_in_doubt = is_unwell == verdict->is_unwell ? 0 : verdict->seconds_in_doubt + 1;
    if (verdict->seconds_in_doubt >= SECONDS_TO_HOLD)
        verdict->is_unwell = is_unwell;
    log_reasons(verdict, &health->reasons);

    /* One at a time, and the next is told how things are by then. */
    if (verdict->hook && ++verdict->hook_seconds > HOOK_PATIENCE_S)
        uv_kill(-verdict->hook->pid, SIGKILL);
    if (verdict->hook || is_unwell != verdict->is_unwell || is_unwell == verdict->hook_knows_unwell)
        return;
    verdict->hook_knows_unwell = is_unwell;
    if (show->hook.command)
        run_hook(verdict, health, show->hook.command, show_path, loop);
}
