#include "tools/cli/supervisor.h"

#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/heartbeat.h"

#include <assert.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_US = 100000, FIRST_WAIT_US = 250000, MAX_DOUBLINGS = 7, STEADY_US = 60000000 };

enum outcome { GOES_ON, IS_OVER, HAS_FAILED };

void supervisor_take_signals(struct supervisor *supervisor)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD};
    sigemptyset(&supervisor->signals);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaddset(&supervisor->signals, signals[i]);
    sigprocmask(SIG_BLOCK, &supervisor->signals, NULL);
}

struct charge *supervisor_add(struct supervisor *supervisor, struct program program)
{
    assert(supervisor->count < COUNT_OF(supervisor->charges));
    struct charge *charge = &supervisor->charges[supervisor->count++];
    *charge = (struct charge){program};
    return charge;
}

static bool is_among(const struct program *program, const struct program *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (program_is_like(program, &list[i]))
            return true;
    return false;
}

static bool has_charge(const struct supervisor *supervisor, const struct program *program)
{
    for (size_t i = 0; i < supervisor->count; i++)
        if (program_is_like(program, &supervisor->charges[i].program))
            return true;
    return false;
}

void supervisor_replace(struct supervisor *supervisor, const char *name, struct program *wanted, size_t count)
{
    for (size_t i = supervisor->count; i-- > 0;) {
        struct program *program = &supervisor->charges[i].program;
        if (strcmp(program->name, name) != 0 || is_among(program, wanted, count))
            continue;
        program_stop(program);
        program_free(program);
        supervisor->charges[i] = supervisor->charges[--supervisor->count];
    }
    for (size_t i = 0; i < count; i++) {
        if (has_charge(supervisor, &wanted[i])) {
            program_free(&wanted[i]);
            continue;
        }
        struct charge *charge = supervisor_add(supervisor, wanted[i]);
        charge->due_us = clock_now_us();
        charge->is_latecomer = true;
    }
}

static void plan_restart(struct charge *charge, const char *cause)
{
    int64_t now_us = clock_now_us();
    if (now_us - charge->program.started_us > STEADY_US)
        charge->failures = 0;
    int64_t wait_us = (int64_t)FIRST_WAIT_US << charge->failures;
    charge->failures += charge->failures < MAX_DOUBLINGS;
    charge->due_us = now_us + wait_us;
    charge->program.status = 0;
    log_throttled(&charge->news, LOG_LEVEL_ERROR, "%s; starting it again in %g s", cause,
                  (double)wait_us / US_PER_SECOND);
}

static bool has_work_left(const struct supervisor *supervisor)
{
    for (size_t i = 0; i < supervisor->count; i++)
        if (supervisor->charges[i].has_an_end && supervisor->charges[i].program.pid != 0)
            return true;
    return false;
}

static enum outcome look_after(struct supervisor *supervisor, struct charge *charge, struct error *error)
{
    struct program *program = &charge->program;
    if (charge->due_us && clock_now_us() >= charge->due_us) {
        charge->due_us = 0;
        if (!program_start(program, STDOUT_FILENO, error))
            plan_restart(charge, error->text);
    }
    if (program_has_hung(program)) {
        log_throttled(&charge->news, LOG_LEVEL_ERROR, "%s has hung", program->name);
        kill(program->pid, SIGKILL);
        program->heard_us = clock_now_us();
    }
    if (!program_has_ended(program))
        return GOES_ON;
    bool has_quit = program_succeeded(program, error);
    if (has_quit && !charge->has_an_end)
        log_info("%s has quit, so everything stops", program->name);
    if (has_quit)
        return charge->has_an_end && has_work_left(supervisor) ? GOES_ON : IS_OVER;
    /* One that has never worked has said why, and will not work next time either. */
    program_has_hung(program);
    if (charge->has_an_end ||
        (!program->was_ever_ready && !charge->is_latecomer && WIFEXITED(program->status)))
        return HAS_FAILED;
    plan_restart(charge, error->text);
    return GOES_ON;
}

bool supervisor_watch(struct supervisor *supervisor, double seconds, struct error *error)
{
    struct heartbeat heartbeat = {0};
    /* On a terminal SIGHUP means that it has closed. Anywhere else it asks for a reload. */
    bool has_terminal = isatty(STDIN_FILENO);
    pid_t *daemon = &supervisor->charges[0].program.pid;
    int64_t end_us = clock_now_us() + (int64_t)(seconds * US_PER_SECOND);
    while (clock_now_us() < end_us) {
        struct timespec timeout = clock_to_timespec(LOOK_US);
        int number = sigtimedwait(&supervisor->signals, NULL, &timeout);
        if (number == SIGINT || number == SIGTERM || (number == SIGHUP && has_terminal))
            return true;
        if (number == SIGHUP && *daemon)
            kill(*daemon, SIGHUP);
        heartbeat_beat(&heartbeat);
        if (supervisor->review)
            supervisor->review(supervisor->context);
        for (size_t i = 0; i < supervisor->count; i++) {
            enum outcome outcome = look_after(supervisor, &supervisor->charges[i], error);
            if (outcome != GOES_ON)
                return outcome == IS_OVER;
        }
    }
    return true;
}

bool supervisor_stop(struct supervisor *supervisor, bool ok, struct error *error)
{
    while (supervisor->count > 0) {
        struct program *program = &supervisor->charges[--supervisor->count].program;
        program_stop(program);
        ok = ok && program_succeeded(program, error);
        program_free(program);
    }
    return ok;
}
