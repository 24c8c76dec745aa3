#include "server/driver/show_file.h"
#include "tests/support/rig.h"

static void a_mistake_gives_its_line_its_cause_and_the_nearest_name(void **state)
{
    static const char *const cases[][2] = {
        {"\n<scene>\n<tils/></scene>", "show.xml:3: <scene> has no element <tils>; the nearest is <tiles>"},
        {"<scene><tiles\nrows='2'\nfroce='1'\ngap='0'/></scene>",
         "show.xml:3: <tiles> has no attribute \"froce\"; the nearest is \"force\""},
        {"<scene><tiles mode='pusj'/></scene>", "one of push, pull; the nearest is \"push\""},
        {"<scene><tiles col='1'/></scene>", "the nearest is \"col"},
        {"<scene><tiles force='NaN'/></scene>", "<tiles force=\"NaN\">: expected a number from 0 to"},
        {"<scene><tiles rows='2.5'/></scene>", "expected a whole number"},
        {"<scene><tiles spring='5000'/></scene>", "would overshoot"},
        {"<scene background='red'/>", "expected a colour"},
        {"<scene><tiles region='1000 0 1000 10'/></scene>", "reaches past the 1920x1080 stage"},
        {"<scene><tiles image='absent.png'/></scene>", "absent.png: No such file"},
        {"<scene><tiles image='show-1.xml'/></scene>", "not a PNG, JPEG, SVG"},
        {"<scene name='a'/>\n<scene name='a'/>", "show.xml:2: the scene on line 1 is already named"},
        {"<stage/>\n<stage/><scene/>", "show.xml:2: <stage> is given twice"},
        {"<scene><zone/></scene>", "belongs directly in the <show>"},
        {"<tiles/>", "belongs directly in a <scene>"},
        {"<scene>tiles</scene>", "stray text"},
        {"\n\n<scene>", "show.xml:3: not well-formed"},
        {"", "the show has no <scene>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of(cases[i][0]), cases[i][1]);
}

static void a_name_that_is_not_near_is_not_suggested(void **state)
{
    assert_string_equal(refusal_of("<scene><hologram/></scene>"),
                        "show.xml:1: <scene> has no element <hologram>");
    assert_string_equal(refusal_of("<scene><tiles volume='1'/></scene>"),
                        "show.xml:1: <tiles> has no attribute \"volume\"");
}

static void each_limit_admits_its_own_value_and_refuses_the_next(void **state)
{
    static const char *const cases[][3] = {
        {"<stage width='32768'/><scene/>", "<stage width='32769'/><scene/>", "32768"},
        {"<nodes max='256'/><scene/>", "<nodes max='257'/><scene/>", "256"},
        {"<scene><tiles columns='2000' rows='2000'/></scene>",
         "<scene><tiles columns='2000' rows='2000'/><tiles columns='1' rows='1'/></scene>", "4 million"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        struct show *show = show_from(cases[i][0], &error);
        assert_non_null(show);
        show_release(show);
        assert_contains(refusal_of(cases[i][1]), cases[i][2]);
    }
}

static void a_show_of_version_1_opens_with_its_images(void **state)
{
    struct error error;
    struct show *show = show_file_load(SCOOT_SOURCE_DIR "/tests/fixtures/show-1.xml", &error);
    assert_non_null(show);
    assert_int_equal(show->stage.width_px, 320);
    assert_int_equal(show->nodes.max, 12);
    assert_string_equal(show_scene_at(show, 0)->name, "salt & pepper");
    assert_near(show_source_at(show, 0)->timeout_s, 0.5, 0);
    assert_int_equal(show_layer_at(show_scene_at(show, 0), 0)->object_count, 16 * 9);

    size_t index;
    assert_false(show_find_scene(show, "foto", &index, &error));
    assert_contains(error.text, "the nearest is \"photo\"");
    show_release(show);
}

RUN_TESTS(TEST(a_name_that_is_not_near_is_not_suggested),
          TEST(a_mistake_gives_its_line_its_cause_and_the_nearest_name),
          TEST(each_limit_admits_its_own_value_and_refuses_the_next),
          TEST(a_show_of_version_1_opens_with_its_images))
