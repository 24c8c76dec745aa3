#include "proto/os/process.h"
#include "tests/support/check.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* What a shell command prints, valid until the next call. */
static const char *output_of(const char *command, struct process_plan plan)
{
    static char output[256];
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    plan.arguments = (const char *[]){"sh", "-c", command, NULL};
    plan.output_fd = ends[1];
    pid_t child = process_start(&plan);
    assert_true(child > 0);
    assert_int_equal(waitpid(child, NULL, 0), child);
    close(ends[1]);
    memset(output, 0, sizeof output);
    assert_true(read(ends[0], output, sizeof output - 1) >= 0);
    close(ends[0]);
    return output;
}

static void a_child_gets_its_variables_and_its_folder(void **state)
{
    static const char *const variables[] = {"SCOOT_A=new", "SCOOT_B", NULL};
    setenv("SCOOT_A", "old", true);
    setenv("SCOOT_AB", "kept", true);
    setenv("SCOOT_B", "old", true);
    assert_string_equal(output_of("echo $SCOOT_A $SCOOT_AB ${SCOOT_B-unset} $(pwd)",
                                  (struct process_plan){.variables = variables, .folder = "/"}),
                        "new kept unset /\n");
}

static void every_child_leads_a_group_and_a_detached_one_a_session(void **state)
{
    const char *command =
        "read -r id _ _ _ group session _ </proc/$$/stat; echo $((group == id)) $((session == id))";
    assert_string_equal(output_of(command, (struct process_plan){.bond = PROCESS_FINISHES_ALONE}), "1 0\n");
    assert_string_equal(output_of(command, (struct process_plan){.bond = PROCESS_DIES_WITH_PARENT}), "1 0\n");
    assert_string_equal(output_of(command, (struct process_plan){.bond = PROCESS_DETACHED}), "1 1\n");
}

static void a_detached_child_ignores_no_signal_and_reads_nothing(void **state)
{
    const char *command = "cat; echo before; kill -PIPE $$; echo after";
    signal(SIGPIPE, SIG_IGN);
    assert_string_equal(output_of(command, (struct process_plan){.bond = PROCESS_DETACHED}), "before\n");
}

/* The status of a child whose parent ends as soon as it has started it. */
static int status_of_orphan(enum process_bond bond)
{
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    pid_t parent = fork();
    if (parent == 0)
        _exit(!process_start(&(struct process_plan){(const char *[]){"sleep", "1", NULL}, .bond = bond}));
    int status;
    assert_int_equal(waitpid(parent, &status, 0), parent);
    assert_true(wait(&status) > 0);
    return status;
}

static void only_a_bound_child_dies_with_its_parent(void **state)
{
    assert_int_equal(status_of_orphan(PROCESS_DIES_WITH_PARENT), SIGKILL);
    assert_int_equal(status_of_orphan(PROCESS_FINISHES_ALONE), 0);
}

static void a_missing_program_gives_its_cause_and_leaves_no_child(void **state)
{
    assert_int_equal(process_start(&(struct process_plan){(const char *[]){"scoot-no-such-program", NULL}}),
                     0);
    assert_int_equal(errno, ENOENT);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

RUN_TESTS(TEST(a_child_gets_its_variables_and_its_folder),
          TEST(every_child_leads_a_group_and_a_detached_one_a_session),
          TEST(a_detached_child_ignores_no_signal_and_reads_nothing),
          TEST(only_a_bound_child_dies_with_its_parent),
          TEST(a_missing_program_gives_its_cause_and_leaves_no_child))
