#include "render/gl/guard.h"

#include "proto/base/bytes.h"
#include "proto/base/memory.h"
#include "proto/os/log.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SUSPECTS = 64 };
/* For one picture. The first is less than a supervisor's. */
enum { PATIENCE_S = 5, OFFLINE_PATIENCE_S = 120 };

static const char HUNG[] = "SCOOT_HUNG_SHADERS";

static struct {
    char **argv;
    int patience_s;
    bool is_running;
    atomic_bool is_watching;
    atomic_int looks; /* since the last sign of life. Counted, not timed, so that a machine may sleep */
    _Atomic uint64_t on_trial;
    /* Those of this picture and the last: the GPU is that far behind. */
    _Atomic uint64_t suspects[2][MAX_SUSPECTS];
    size_t picture, count;
} guard;

/* Returns whether there were any. */
static bool blame_suspects(void)
{
    struct buffer ids = {0};
    buffer_printf(&ids, "%s", getenv(HUNG) ? getenv(HUNG) : "");
    size_t before = ids.size;
    if (guard.on_trial)
        buffer_printf(&ids, " %016" PRIx64, (uint64_t)guard.on_trial);
    for (size_t i = 0; i < 2 * (size_t)MAX_SUSPECTS && !guard.on_trial; i++)
        if (guard.suspects[i % 2][i / 2])
            buffer_printf(&ids, " %016" PRIx64, (uint64_t)guard.suspects[i % 2][i / 2]);
    bool has_any = ids.size > before;
    if (has_any)
        setenv(HUNG, buffer_text(&ids), true);
    buffer_free(&ids);
    return has_any;
}

bool guard_look(void)
{
    guard.looks = guard.is_watching || guard.on_trial ? guard.looks + 1 : 0;
    return guard.looks > guard.patience_s * GUARD_LOOKS_PER_S && blame_suspects();
}

static void *watch(void *context)
{
    for (;;) {
        usleep(1000000 / GUARD_LOOKS_PER_S);
        if (!guard_look())
            continue;
        log_error("a shader has held the GPU for %d s; starting again without it", guard.patience_s);
        char *self = realpath("/proc/self/exe", NULL);
        execv(self ? self : guard.argv[0], guard.argv);
        _exit(EXIT_FAILURE);
    }
    return NULL;
}

void guard_start(char **argv, bool is_awaited)
{
    guard.argv = argv;
    guard.patience_s = is_awaited ? PATIENCE_S : OFFLINE_PATIENCE_S;
}

/* Most shows have no shader of their own, and need no thread. It is not thread_start()'s, whose blocked
 * signals would outlast execv(). */
static void wake(void)
{
    pthread_t thread;
    if (guard.argv && !guard.is_running && pthread_create(&thread, NULL, watch, NULL) == 0)
        guard.is_running = pthread_detach(thread) == 0;
}

void guard_begin(void)
{
    guard.picture++;
    guard.count = 0;
    for (size_t i = 0; i < MAX_SUSPECTS; i++)
        guard.suspects[guard.picture % 2][i] = 0;
    guard.looks = 0;
    guard.is_watching = true;
}

void guard_end(void)
{
    guard.is_watching = false;
}

void guard_note(uint64_t id)
{
    if (guard.count < MAX_SUSPECTS)
        guard.suspects[guard.picture % 2][guard.count++] = id;
}

void guard_try(uint64_t id)
{
    wake();
    guard.looks = 0;
    guard.on_trial = id;
}

void guard_pass(void)
{
    guard.looks = 0;
    guard.on_trial = 0;
}

void guard_blame(void)
{
    blame_suspects();
}

bool guard_has_hung(uint64_t id)
{
    char text[20];
    snprintf(text, sizeof text, "%016" PRIx64, id);
    const char *hung = getenv(HUNG);
    return hung && strstr(hung, text);
}
