#include "proto/os/process.h"

#include "proto/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t count_of(const char *const *list)
{
    size_t count = 0;
    while (list && list[count])
        count++;
    return count;
}

static bool is_named_in(const char *const *variables, const char *variable)
{
    size_t length = strcspn(variable, "=");
    for (; variables && *variables; variables++)
        if (strcspn(*variables, "=") == length && memcmp(*variables, variable, length) == 0)
            return true;
    return false;
}

/* Made before the fork, after which a process that has threads may not allocate. It borrows the texts. */
static const char **environment_with(const char *const *variables)
{
    const char *const *inherited = (const char *const *)environ;
    const char **all = memory_zeroed(count_of(inherited) + count_of(variables) + 1, sizeof *all);
    size_t count = 0;
    for (; inherited && *inherited; inherited++)
        if (!is_named_in(variables, *inherited))
            all[count++] = *inherited;
    for (; variables && *variables; variables++)
        if (strchr(*variables, '='))
            all[count++] = *variables;
    return all;
}

static bool take_bond(enum process_bond bond, pid_t parent)
{
    if (bond == PROCESS_DETACHED)
        return setsid() >= 0 && dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0;
    setpgid(0, 0);
    /* Its group is not the terminal's, and must still be able to write there. */
    signal(SIGTTOU, SIG_IGN);
    /* Not a polite signal, which one that has hung would ignore. */
    return bond != PROCESS_DIES_WITH_PARENT || (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent);
}

static void reset_signals(bool keeps_ignoring)
{
    for (int number = 1; number < NSIG; number++)
        if (signal(number, SIG_DFL) == SIG_IGN && keeps_ignoring)
            signal(number, SIG_IGN);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static bool redirect(int fd, int standard_fd)
{
    return fd == 0 || dup2(fd, standard_fd) >= 0;
}

/* The pipe closes by itself when the program starts, and otherwise carries the cause. */
static _Noreturn void become(const struct process_plan *plan, const char **environment, pid_t parent,
                             int cause_fd)
{
    if (take_bond(plan->bond, parent) && redirect(plan->input_fd, STDIN_FILENO) &&
        redirect(plan->output_fd, STDOUT_FILENO) && (!plan->folder || chdir(plan->folder) == 0)) {
        reset_signals(plan->bond != PROCESS_DETACHED);
        execvpe(plan->arguments[0], (char *const *)plan->arguments, (char *const *)environment);
    }
    int cause = errno;
    _exit(write(cause_fd, &cause, sizeof cause) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

/* Signals wait meanwhile, or the child could run one of the parent's handlers. */
static pid_t fork_child(const struct process_plan *plan, int cause_fd)
{
    const char **environment = environment_with(plan->variables);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0)
        become(plan, environment, parent, cause_fd);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(environment);
    return child;
}

pid_t process_start(const struct process_plan *plan)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return 0;
    pid_t child = fork_child(plan, ends[1]);
    int cause = child < 0 ? errno : 0;
    close(ends[1]);
    if (child > 0 && TEMP_FAILURE_RETRY(read(ends[0], &cause, sizeof cause)) > 0)
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    close(ends[0]);
    errno = cause;
    return cause ? 0 : child;
}

pthread_t thread_start(void *(*work)(void *context), void *context)
{
    pthread_t thread;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, work, context) != 0)
        abort();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return thread;
}
