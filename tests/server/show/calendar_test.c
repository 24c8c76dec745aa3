#include "tests/support/rig.h"

#include "server/driver/wall_clock.h"
#include "server/outputs/projectors.h"

static int minute_of(const char *moment)
{
    int minute;
    assert_true(calendar_parse_moment(moment, &minute));
    return minute;
}

static bool is_open(const char *body, const char *moment)
{
    return show_is_open(engine_show(rig_start("%s<scene/>", body)->engine), minute_of(moment));
}

static void a_holiday_runs_from_midnight_to_midnight(void **state)
{
    static const char body[] = "<closed dates='12-25 2027-03-29, 2027-08-01..2027-08-15 12-31..01-02'/>";
    static const char *const open[] = {"2027-12-24 23:59", "2027-12-26 00:00", "2028-03-29 12:00",
                                       "2027-07-31 23:59", "2027-08-16 00:00", "2028-01-03 00:00",
                                       "thu 12:00"};
    static const char *const closed[] = {"2027-12-25 00:00", "2031-12-25 23:59", "2027-03-29 12:00",
                                         "2027-08-01 00:00", "2027-08-15 23:59", "2028-01-01 12:00",
                                         "2027-12-24 24:00"};
    for (size_t i = 0; i < COUNT_OF(open); i++) {
        assert_true(is_open(body, open[i]));
        assert_false(is_open(body, closed[i]));
    }
}

static void a_night_belongs_to_the_day_on_which_it_starts(void **state)
{
    static const char body[] = "<open days='fri-sat' from='20:00' to='02:00'/><closed dates='12-25'/>";
    /* Christmas of 2027 is a Saturday. */
    assert_true(is_open(body, "2027-12-25 01:59"));
    assert_false(is_open(body, "2027-12-25 21:00"));
    assert_false(is_open(body, "2027-12-26 01:00"));
    assert_true(is_open(body, "2027-12-19 01:00"));
}

static void a_leap_day_exists_only_in_its_years(void **state)
{
    assert_false(is_open("<closed dates='02-29'/>", "2028-02-29 12:00"));
    assert_true(is_open("<closed dates='02-29'/>", "2027-03-01 12:00"));
    assert_false(is_open("<closed dates='02-28..03-01'/>", "2028-02-29 12:00"));
    assert_int_equal(minute_of("2028-03-01 00:00") - minute_of("2028-02-28 00:00"), 2 * MINUTES_PER_DAY);
    static const char *const wrong[] = {
        "2027-02-29",        "2100-02-29", "13-01", "04-31", "25.12.", "2027-08-15..2027-08-01",
        "08-01..2027-08-15", "12-25-",     ""};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        char body[128];
        snprintf(body, sizeof body, "<closed dates='%s'/><scene/>", wrong[i]);
        assert_contains(refusal_of(body), "dates that exist");
    }
}

static void a_turn_is_passed_over_outside_its_season(void **state)
{
    static const char *const cases[][2] = {
        {"2027-11-30 23:59", "plain"}, {"2027-12-01 00:00", "snow"}, {"2028-01-07 00:00", "plain"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = rig_start("<scene name='snow'/><scene name='plain'/><playlist><play scene='snow' "
                                    "dates='12-01..01-06'/><play scene='plain'/></playlist>");
        engine_input(rig->engine, &(struct input){INPUT_CLOCK, .local_minute = minute_of(cases[i][0])}, NULL);
        rig_tick(rig, 1);
        assert_string_equal(engine_desk(rig->engine).scene, cases[i][1]);
    }
}

static int open_minutes(const char *start)
{
    const struct show *show = engine_show(rig_start("<open from='01:00' to='04:00'/><scene/>")->engine);
    int minutes = 0;
    for (int minute = 0; minute < 12 * 60; minute++)
        minutes += show_is_open(show, clock_minute_after(minute_of(start), minute));
    return minutes;
}

static void daylight_saving_shortens_one_night_and_lengthens_another(void **state)
{
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", true);
    assert_int_equal(open_minutes("2027-03-27 00:00"), 180);
    assert_int_equal(open_minutes("2027-03-28 00:00"), 120);
    assert_int_equal(open_minutes("2027-10-31 00:00"), 240);

    /* At 01:55 on that night in spring, 03:00 is five minutes away. */
    const struct show *show = engine_show(rig_start("<open from='03:00' to='04:00'/><scene/>")->engine);
    assert_true(show_opens_within(show, 1806195300, 5));
    assert_false(show_opens_within(show, 1806195300, 4));
}

RUN_TESTS(TEST(a_holiday_runs_from_midnight_to_midnight), TEST(a_night_belongs_to_the_day_on_which_it_starts),
          TEST(a_leap_day_exists_only_in_its_years), TEST(a_turn_is_passed_over_outside_its_season),
          TEST(daylight_saving_shortens_one_night_and_lengthens_another))
