#include "proto/base/random.h"
#include "proto/limits.h"
#include "render/player/timing.h"
#include "tests/support/check.h"

/* The two clocks have nothing in common. */
static const int64_t START_US = 777 * US_PER_SECOND;
static const int64_t FIRST_TICK = 5000000000;

static void watch_for_a_minute(int refresh_hz, double drift, uint32_t jitter_us)
{
    struct random random = {refresh_hz};
    struct timing timing = {0};
    int64_t arrived = 0;
    int64_t arrival_us = START_US;
    double before = NAN;
    for (int refresh = 0; refresh < 60 * refresh_hz; refresh++) {
        int64_t now_us = START_US + refresh * US_PER_SECOND / refresh_hz;
        while (arrival_us <= now_us) {
            timing_note_arrival(&timing, FIRST_TICK + arrived++, arrival_us);
            arrival_us = START_US + (int64_t)((double)arrived * 1e6 / 60 * (1 + drift)) +
                         random_below(&random, jitter_us);
        }
        double tick = timing_tick_at(&timing, now_us) - (double)FIRST_TICK;
        /* A change of speed of a few per cent cannot be seen. */
        if (refresh > 0)
            assert_near((tick - before) * refresh_hz / 60, 1, 0.025);
        /* Never past the newest frame, and at most two before it. */
        assert_near((double)(arrived - 1) - tick, 1, 1);
        before = tick;
    }
}

static void motion_is_even_and_has_a_frame_on_each_side_at_any_refresh_rate(void **state)
{
    const int rates_hz[] = {50, 60, 144};
    for (size_t i = 0; i < COUNT_OF(rates_hz); i++) {
        watch_for_a_minute(rates_hz[i], 0, 1);
        watch_for_a_minute(rates_hz[i], 1e-3, 6000);
        watch_for_a_minute(rates_hz[i], -1e-3, 6000);
    }
}

/* Frames arrive on time, `late_us` aside. Returns how many ticks behind the last of them is shown. */
static double play(struct timing *timing, int64_t first, int64_t last, int64_t late_us)
{
    double shown = NAN;
    for (int64_t tick = first; tick <= last; tick++) {
        timing_note_arrival(timing, tick, START_US + tick_to_us(tick) + late_us);
        shown = timing_tick_at(timing, START_US + tick_to_us(tick) + late_us);
    }
    return (double)last - shown;
}

static void a_hiccup_in_the_network_does_not_move_the_clock(void **state)
{
    struct timing timing = {0};
    double usual = play(&timing, 0, 100, 0);
    for (int64_t tick = 101; tick < 120; tick++)
        timing_note_arrival(&timing, tick, START_US + tick_to_us(120));
    assert_near(play(&timing, 120, 120, 0), usual, 1e-3);
}

static void a_server_that_has_lost_time_is_followed(void **state)
{
    struct timing timing = {0};
    double usual = play(&timing, 0, 100, 0);
    assert_near(play(&timing, 101, 101, 3 * US_PER_SECOND), usual, 1e-3);
    assert_near(play(&timing, 102, 400, 3 * US_PER_SECOND + 50000), usual, 1e-3);
}

RUN_TESTS(TEST(motion_is_even_and_has_a_frame_on_each_side_at_any_refresh_rate),
          TEST(a_hiccup_in_the_network_does_not_move_the_clock),
          TEST(a_server_that_has_lost_time_is_followed))
