#include "tests/support/rig.h"

static const char CLASSIC[] =
    "<scene><flinch force='70' core='5' return='20.794415'><object at='100 100'/></flinch></scene>";

static void a_dot_follows_the_published_steps_and_returns_exactly_home(void **state)
{
    struct rig *rig = rig_start(CLASSIC);
    struct visitor pusher = visitor_at(106, 108);
    rig_step_world(rig, &pusher, 1, 1);
    assert_at(rig_object(rig, 0, 0), 100 - 2.460303, 100 - 3.280404, 1e-4);
    rig_step_world(rig, &pusher, 1, 1);
    assert_at(rig_object(rig, 0, 0), 100 - 3.484530, 100 - 4.646040, 1e-4);
    rig_step_world(rig, &pusher, 1, 198);
    assert_at(rig_object(rig, 0, 0), 100 - 4.707140, 100 - 6.276186, 1e-4);
    rig_step_world(rig, NULL, 0, 30);
    assert_at(rig_object(rig, 0, 0), 100, 100, 0);
}

static void a_visitor_very_near_gives_no_jump(void **state)
{
    struct rig *rig = rig_start(CLASSIC);
    rig_step_world(rig, (struct visitor[]){visitor_at(100.125f, 100)}, 1, 1);
    assert_at(rig_object(rig, 0, 0), 100 - 41.005051 * 0.125 / 25, 100, 1e-4);
}

static void objects_on_a_shape_lie_on_its_opaque_pixels(void **state)
{
    static const char *const ways[] = {"lattice", "random"};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        struct rig *rig = rig_start(
            "<scene><flinch region='100 0 800 400' shape='corner.png' count='500' place='%s'/></scene>",
            ways[way]);
        assert_in_range(rig_objects(rig, 0)->count, 460, 540);
        /* The square image is fitted to the middle, and only its top left quarter is opaque. */
        for (uint32_t i = 0; i < rig_objects(rig, 0)->count; i++)
            assert_at(rig_object(rig, 0, i), 400, 100, 100);
    }
    assert_contains(refusal_of("<scene><flinch region='0 0 50 50'>\n<object at='60 0'/></flinch></scene>"),
                    "show.xml:2: <object> reaches 60 0, outside");
}

RUN_TESTS(TEST(a_dot_follows_the_published_steps_and_returns_exactly_home),
          TEST(a_visitor_very_near_gives_no_jump), TEST(objects_on_a_shape_lie_on_its_opaque_pixels))
