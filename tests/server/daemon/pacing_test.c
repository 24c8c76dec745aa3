#include "proto/base/random.h"
#include "proto/limits.h"
#include "server/daemon/pacer.h"
#include "server/outputs/flow.h"
#include "tests/support/check.h"

static void a_day_of_late_wakings_has_exactly_a_day_of_ticks(void **state)
{
    const int64_t origin_us = 123456789;
    struct pacer pacer = {.origin_us = origin_us};
    struct random random = {1};
    int64_t ticks = 0;
    for (int64_t now_us = origin_us; now_us < origin_us + 86399 * US_PER_SECOND;
         now_us = pacer_deadline_us(&pacer) + random_below(&random, 40000))
        ticks += pacer_due(&pacer, now_us);
    while (pacer_deadline_us(&pacer) < origin_us + 86400 * US_PER_SECOND)
        ticks += pacer_due(&pacer, pacer_deadline_us(&pacer));
    assert_int_equal(ticks, 86400 * 60);
    assert_int_equal(pacer.dropped, 0);
}

static void a_stall_is_caught_up_a_little_and_the_rest_dropped(void **state)
{
    struct pacer pacer = {0};
    assert_int_equal(pacer_due(&pacer, 0), 1);
    assert_int_equal(pacer_due(&pacer, 16665), 0);
    assert_int_equal(pacer_due(&pacer, 10 * US_PER_SECOND), PACER_MAX_CATCH_UP);
    assert_int_equal(pacer.dropped, 600 - PACER_MAX_CATCH_UP);
    assert_int_equal(pacer_deadline_us(&pacer), 10 * US_PER_SECOND + 16666);
}

/* Returns the age, in ticks, of the stalest frame taken by a reader that needs `period` ticks for each. */
static int worst_age(struct flow *flow, int period)
{
    static int sent_at[3600];
    uint64_t confirmed = 0;
    int worst = 0;
    for (int tick = 0; tick < 3600; tick++) {
        if (flow_admit(flow, confirmed))
            sent_at[flow->sent - 1] = tick;
        if (tick % period != 0 || confirmed == flow->sent)
            continue;
        int age = tick - sent_at[confirmed++];
        worst = tick > 600 && age > worst ? age : worst;
    }
    return worst;
}

static void a_slow_reader_skips_frames_and_never_falls_a_second_behind(void **state)
{
    struct flow quick = {0};
    assert_int_equal(worst_age(&quick, 1), 0);
    assert_int_equal(quick.skipped, 0);
    for (int period = 2; period <= 30; period++) {
        struct flow slow = {0};
        assert_in_range(worst_age(&slow, period), 0, 40);
        assert_true(slow.skipped > 0);
    }
}

/* Links of 1, 10, 100 and 1,000 Mbit/s, with frames of 500 bytes. */
static void assets_fill_most_of_any_link_and_hold_no_frame_up(void **state)
{
    for (size_t link = 2083; link < 3000000; link *= 10) {
        struct flow flow = {0};
        size_t backlog = 0;
        size_t carried = 0;
        for (int tick = 0; tick < 600; tick++) {
            size_t allowance = flow_allowance(&flow, backlog);
            assert_in_range(backlog, 0, link + (8 << 10));
            backlog += 500 + allowance;
            backlog -= backlog < link ? backlog : link;
            carried += allowance;
        }
        assert_in_range(carried / 600, link * 0.45, link);
    }
}

RUN_TESTS(TEST(assets_fill_most_of_any_link_and_hold_no_frame_up),
          TEST(a_day_of_late_wakings_has_exactly_a_day_of_ticks),
          TEST(a_stall_is_caught_up_a_little_and_the_rest_dropped),
          TEST(a_slow_reader_skips_frames_and_never_falls_a_second_behind))
