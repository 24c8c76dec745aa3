#include "proto/limits.h"
#include "proto/os/log.h"
#include "tests/support/check.h"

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

RUN_TESTS(TEST(a_day_of_faults_takes_few_lines_and_every_one_is_counted),
          TEST(the_first_few_lines_pass_at_once_and_again_after_a_calm))
