/* Real logs, against the figures that are published beside them. */
#include "tests/support/check.h"
#include "tools/logs/reading.h"

struct figures {
    const char *format;
    size_t samples, ids, peak;
    double seconds;
    struct extent x, y;
};

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts the times, which spoils the paths. */
static size_t most_at_once(struct paths *paths)
{
    qsort(paths->time_s, paths->count, sizeof *paths->time_s, compare_times);
    size_t peak = 0;
    for (size_t first = 0, i = 0; i < paths->count; i++) {
        first = paths->time_s[i] == paths->time_s[first] ? first : i;
        peak += i - first == peak;
    }
    return peak;
}

static void expect_figures(const char *name, struct figures expected)
{
    struct paths paths = {0};
    struct error error;
    const char *format =
        log_read(sample_path(name), &(struct log_options){.remarks = stdout}, &paths, &error);
    assert_string_equal(format ? format : error.text, expected.format);
    assert_int_equal(paths.count, expected.samples);
    assert_int_equal(paths.person_count, expected.ids);
    assert_int_equal(most_at_once(&paths), expected.peak);
    assert_near(paths.extent_s.max - paths.extent_s.min, expected.seconds, 1e-6);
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

RUN_TESTS(TEST(the_juelich_log_is_read_whole), TEST(the_ucy_log_is_read_whole),
          TEST(the_xovis_log_is_read_whole))
