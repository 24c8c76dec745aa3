#include "render/player/lodging.h"
#include "tests/support/check.h"

/* The connectors are single letters, in the order of their numbers. Returns the one chosen, or '-'. */
static char choose(struct lodging *lodging, const char *asked, const char *connectors, bool shows_all)
{
    struct displays displays = {0};
    for (; connectors[displays.count]; displays.count++)
        displays.items[displays.count].connector[0] = connectors[displays.count];
    const struct display *display = lodging_choose(lodging, asked, &displays, 2, shows_all);
    return *(display ? display->connector : "-");
}

static void a_number_follows_a_late_projector_and_then_keeps_to_it(void **state)
{
    struct lodging left = {0};
    assert_int_equal(choose(&left, "0", "", false), '-');
    assert_int_equal(choose(&left, "0", "R", false), 'R');
    assert_int_equal(choose(&left, "0", "LR", false), 'L');
    assert_int_equal(choose(&left, "0", "R", false), '-');
    assert_int_equal(choose(&left, "0", "RL", false), 'L');
}

static void a_technicians_monitor_takes_nobodys_picture_for_good(void **state)
{
    struct lodging left = {0};
    assert_int_equal(choose(&left, "0", "LR", false), 'L');
    assert_int_equal(choose(&left, "0", "MLR", false), 'L');

    struct lodging only = {0};
    assert_int_equal(choose(&only, "0", "P", true), 'P');
    choose(&only, "0", "MP", true);
    assert_int_equal(choose(&only, "0", "P", true), 'P');
}

static void a_connector_is_never_exchanged_for_another(void **state)
{
    struct lodging lodging = {0};
    assert_int_equal(choose(&lodging, "l", "R", true), '-');
    assert_int_equal(choose(&lodging, "l", "RL", true), 'L');
    assert_int_equal(choose(&lodging, "R", "RL", true), 'R');
}

RUN_TESTS(TEST(a_number_follows_a_late_projector_and_then_keeps_to_it),
          TEST(a_technicians_monitor_takes_nobodys_picture_for_good),
          TEST(a_connector_is_never_exchanged_for_another))
