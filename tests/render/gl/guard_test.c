#include "render/gl/guard.h"
#include "tests/support/check.h"

static bool gives_up_in(int looks)
{
    bool gives_up = false;
    for (int i = 0; i < looks; i++)
        gives_up |= guard_look();
    return gives_up;
}

static void a_picture_may_take_five_seconds_and_no_more(void **state)
{
    guard_start(NULL, true);
    for (int picture = 0; picture < 3; picture++) {
        guard_end();
        assert_false(gives_up_in(60 * GUARD_LOOKS_PER_S));
        guard_begin();
        guard_note(0xa);
        assert_false(gives_up_in(5 * GUARD_LOOKS_PER_S));
    }
    assert_false(guard_has_hung(0xa));
    assert_true(guard_look());
    assert_true(guard_has_hung(0xa));
}

static void a_shader_on_trial_is_blamed_alone_and_has_two_minutes_offline(void **state)
{
    guard_start(NULL, false);
    guard_begin();
    guard_note(0xb);
    guard_try(0xc);
    assert_false(gives_up_in(120 * GUARD_LOOKS_PER_S));
    assert_true(guard_look());
    assert_true(guard_has_hung(0xc));
    assert_false(guard_has_hung(0xb));
}

RUN_TESTS(TEST(a_picture_may_take_five_seconds_and_no_more),
          TEST(a_shader_on_trial_is_blamed_alone_and_has_two_minutes_offline))
