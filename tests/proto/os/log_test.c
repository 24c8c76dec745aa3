#include "proto/limits.h"
#include "proto/os/log.h"
#include "tests/support/check.h"

#include <fnmatch.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HOUR_S = 3600, DAY_S = 24 * HOUR_S };

static void a_day_of_faults_takes_few_lines_and_every_one_is_counted(void **state)
{
    struct throttle throttle = {0};
    int lines = 0;
    int last_line_s = 0;
    for (int now_s = 1; now_s <= DAY_S; now_s++) {
        uint64_t occurrences = throttle_pass(&throttle, now_s * US_PER_SECOND);
        assert_in_range(now_s - last_line_s, 1, HOUR_S);
        if (occurrences == 0)
            continue;
        assert_int_equal(occurrences, now_s - last_line_s);
        last_line_s = now_s;
        lines++;
    }
    assert_in_range(lines, 24, 40);
}

static void the_first_few_lines_pass_at_once_and_again_after_a_calm(void **state)
{
    struct throttle throttle = {0};
    for (int i = 0; i < 10; i++)
        assert_int_equal(throttle_pass(&throttle, 0), i < 3);
    assert_int_equal(throttle_pass(&throttle, HOUR_S * US_PER_SECOND), 7 + 1);
    for (int i = 1; i < 10; i++)
        assert_int_equal(throttle_pass(&throttle, HOUR_S * US_PER_SECOND), i < 3);
}

/* Logs a line of each level into a file, which is or is not the one that systemd has named. */
static void assert_logs(bool is_journal, const char *pattern)
{
    int file = memfd_create("log", MFD_CLOEXEC);
    int original = dup(STDERR_FILENO);
    struct stat facts;
    char text[300] = "";
    assert_int_equal(fstat(file, &facts), 0);
    snprintf(text, sizeof text, "%ju:%ju", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino + !is_journal);
    setenv("JOURNAL_STREAM", text, true);
    dup2(file, STDERR_FILENO);
    log_info("one");
    log_warning("two\n<0>");
    log_error("three");
    dup2(original, STDERR_FILENO);

    memset(text, 0, sizeof text);
    assert_true(pread(file, text, sizeof text - 1, 0) > 0);
    if (fnmatch(pattern, text, 0) != 0)
        fail_msg("the log is %s", text);
    close(file);
    close(original);
}

static void the_journal_gets_priorities_and_anything_else_dates(void **state)
{
    assert_logs(true, "<6>test* info: one\n<4>test* warning: two[?]<0>\n<3>test* error: three\n");
    assert_logs(false, "2*-*-* ??:??:?? test* info: one\n2*error: three\n");
}

RUN_TESTS(TEST(the_journal_gets_priorities_and_anything_else_dates),
          TEST(a_day_of_faults_takes_few_lines_and_every_one_is_counted),
          TEST(the_first_few_lines_pass_at_once_and_again_after_a_calm))
