/* Real logs, against the figures that are published beside them. */
#include "tests/support/check.h"
#include "tools/analysis/summary.h"
#include "tools/logs/reading.h"

struct figures {
    const char *format;
    size_t samples, ids, peak;
    double seconds;
    struct extent x, y;
    double rounds_per_s;
};

static void expect_figures(const char *name, struct figures expected)
{
    struct paths paths = {0};
    struct error error;
    const char *format = log_read(
        sample_path(name), &(struct log_options){expected.rounds_per_s, .remarks = stdout}, &paths, &error);
    assert_string_equal(format ? format : error.text, expected.format);
    assert_int_equal(paths.count, expected.samples);
    assert_int_equal(paths.id_count, expected.ids);
    assert_int_equal(summary_of(&(struct samples){.paths = paths}).occupancy.peak, expected.peak);
    assert_near(paths.extent_s.max - paths.extent_s.min, expected.seconds, 5e-4);
    assert_near(paths.extent_x.min, expected.x.min, 1e-6);
    assert_near(paths.extent_x.max, expected.x.max, 1e-6);
    assert_near(paths.extent_y.min, expected.y.min, 1e-6);
    assert_near(paths.extent_y.max, expected.y.max, 1e-6);
    paths_free(&paths);
}

static void the_juelich_log_is_read_whole(void **state)
{
    expect_figures("logs/juelich_030_c_56_h0_first750.txt",
                   (struct figures){"petrack", 44143, 75, 75, 29.96, {-2.4762, 2.27855}, {-1.8563, 6.0863}});
}

static void the_ucy_log_is_read_whole(void **state)
{
    expect_figures("logs/ucy_students003.txt",
                   (struct figures){
                       "frame-id-x-y", 17953, 434, 52, 216, {-0.174686, 15.436984}, {-0.222192, 13.854201}});
}

static void the_xovis_log_is_read_whole(void **state)
{
    expect_figures("logs/sdu_xovis.csv",
                   (struct figures){"csv", 1312, 8, 3, 239.504, {238, 488}, {144, 264}});
}

static void the_caviar_log_is_read_whole(void **state)
{
    expect_figures("logs/caviar_bww1gt.xml",
                   (struct figures){"cvml", 1306, 3, 2, 31.28, {10, 237}, {5, 283}});
}

static void mot_ground_truth_and_detections_are_read_whole(void **state)
{
    expect_figures("logs/mot15_tud_stadtmitte_gt.txt",
                   (struct figures){"mot", 1156, 10, 8, 7.12, {14.909, 632.2355}, {233.12, 328.18}});
    expect_figures("logs/mot15_pets09_S2L1_det.txt",
                   (struct figures){"mot", 4359, 0, 9, 113.429, {8.364545, 756.62}, {79.3274, 575}, 7});
}

/* These figures are read off the captures' own text. */
static void flosc_captures_are_read_whatever_is_inside(void **state)
{
    const struct figures one_node = {"xml-stream", 1, 1, 1, 0, {160, 160}, {120.5, 120.5}};
    expect_figures("wire/flosc_plain_stream.bin", one_node);
    expect_figures("wire/flosc_timetag_stream.bin", one_node);
    expect_figures("wire/flosc_80floats_stream.bin",
                   (struct figures){"xml-stream", 40, 40, 40, 0, {20, 265}, {20, 200}});
    /* Twelve `set` messages, and a cursor that is alive in a fifth frame without one. */
    expect_figures("wire/flosc_tuio11_stream.bin",
                   (struct figures){"xml-stream", 13, 4, 4, 0.16, {0.25, 0.75}, {0.125, 0.75}});
}

RUN_TESTS(TEST(the_juelich_log_is_read_whole), TEST(the_ucy_log_is_read_whole),
          TEST(the_xovis_log_is_read_whole), TEST(the_caviar_log_is_read_whole),
          TEST(mot_ground_truth_and_detections_are_read_whole),
          TEST(flosc_captures_are_read_whatever_is_inside))
