#include "tools/cli/program.h"

#include "proto/base/bytes.h"
#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/process.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HUNG_US = 8000000, SLOW_START_US = 120000000, PATIENCE_US = 5000000, POLL_US = 5000 };

void program_add_argument(struct program *child, const char *format, ...)
{
    char *argument;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&argument, format, arguments) < 0)
        abort();
    va_end(arguments);
    child->arguments = memory_reserve(child->arguments, &child->capacity, child->count + 1, sizeof(char *));
    child->arguments[child->count++] = arena_adopt(&child->arena, argument);
}

void program_drop_argument(struct program *child, const char *start)
{
    size_t kept = 0;
    for (size_t i = 0; i < child->count; i++)
        if (strncmp(child->arguments[i], start, strlen(start)) != 0)
            child->arguments[kept++] = child->arguments[i];
    child->count = kept;
}

struct program program_copy(const struct program *model)
{
    struct program copy = {model->name, model->subcommand, model->operand};
    for (size_t i = 0; i < model->count; i++)
        program_add_argument(&copy, "%s", model->arguments[i]);
    return copy;
}

bool program_is_like(const struct program *a, const struct program *b)
{
    bool is_like = strcmp(a->name, b->name) == 0 && a->count == b->count;
    for (size_t i = 0; i < a->count && is_like; i++)
        is_like = strcmp(a->arguments[i], b->arguments[i]) == 0;
    return is_like;
}

/* Binding no name gets a free one, outside the file system. */
static int open_beats(void)
{
    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return bind(fd, (struct sockaddr *)&(struct sockaddr_un){AF_UNIX}, sizeof(sa_family_t)) == 0 ? fd : -1;
}

/* The caller frees the list, which borrows its words. */
static const char **command_line(const struct program *child, const char *path)
{
    const char **line = memory_zeroed(child->count + 5, sizeof *line);
    size_t count = 0;
    line[count++] = path;
    if (child->subcommand)
        line[count++] = child->subcommand;
    for (size_t i = 0; i < child->count; i++)
        line[count++] = child->arguments[i];
    if (child->operand) {
        line[count++] = "--";
        line[count] = child->operand;
    }
    return line;
}

static bool start_from(struct program *child, const char *path, int output_fd, struct error *error)
{
    if (child->beats <= 0)
        child->beats = open_beats();
    child->started_us = child->heard_us = clock_now_us();
    child->is_ready = false;

    struct sockaddr_un name = {0};
    getsockname(child->beats, (struct sockaddr *)&name, &(socklen_t){sizeof name - 1});
    char variable[sizeof "NOTIFY_SOCKET=" + sizeof name.sun_path];
    snprintf(variable, sizeof variable, "NOTIFY_SOCKET=@%s", name.sun_path + 1);
    const char **line = command_line(child, path);
    child->pid = process_start(&(struct process_plan){
        line, (const char *[]){variable, NULL}, .output_fd = output_fd, .bond = PROCESS_DIES_WITH_PARENT});
    bool ok = child->pid != 0 || error_set(error, "cannot start %s: %s", child->name, strerror(errno));
    free(line);
    return ok;
}

bool program_start(struct program *child, int output_fd, struct error *error)
{
    struct buffer path = path_beside_program(child->name);
    bool ok = access(buffer_text(&path), X_OK) == 0
                  ? start_from(child, buffer_text(&path), output_fd, error)
                  : error_set(error, "%s is not installed: there is no program %s", child->name,
                              buffer_text(&path));
    buffer_free(&path);
    return ok;
}

bool program_has_hung(struct program *child)
{
    for (char beat[64]; child->beats > 0 && recv(child->beats, beat, sizeof beat, 0) >= 0;) {
        child->heard_us = clock_now_us();
        child->is_ready = child->was_ever_ready = true;
    }
    return child->pid != 0 && child->beats > 0 &&
           clock_now_us() - child->heard_us > (child->is_ready ? HUNG_US : SLOW_START_US);
}

bool program_has_ended(struct program *child)
{
    if (child->pid == 0 || waitpid(child->pid, &child->status, WNOHANG) != child->pid)
        return false;
    child->pid = 0;
    return true;
}

bool program_succeeded(const struct program *child, struct error *error)
{
    if (WIFSIGNALED(child->status))
        return WTERMSIG(child->status) == SIGTERM ||
               error_set(error, "%s was ended by a signal: %s", child->name,
                         strsignal(WTERMSIG(child->status)));
    return WEXITSTATUS(child->status) == 0 || error_set(error, "%s failed", child->name);
}

void program_stop(struct program *child)
{
    if (child->pid == 0)
        return;
    /* Thawed first: a later SIGCONT could cancel the stop by which LeakSanitizer examines it as it exits. */
    kill(child->pid, SIGCONT);
    kill(child->pid, SIGTERM);
    for (int64_t deadline_us = clock_now_us() + PATIENCE_US; !program_has_ended(child);) {
        if (clock_now_us() > deadline_us)
            kill(child->pid, SIGKILL);
        clock_sleep_until(clock_now_us() + POLL_US);
    }
}

void program_free(struct program *child)
{
    if (child->beats > 0)
        close(child->beats);
    free(child->arguments);
    arena_free(&child->arena);
}
