#include "tests/support/check.h"
#include "tools/analysis/summary.h"

static void add(struct paths *paths, const char *id, double time_s)
{
    paths_add(paths, paths_person(paths, id, strlen(id)), time_s, 0, 0);
}

static void samples_are_sorted_by_time_and_ties_keep_their_order(void **state)
{
    const double times_s[] = {1.7e9, 0.1, -3, 0.0, 0.1, -0.0, -1e-9, 1.7e9 - 1e-6};
    const uint32_t expected[] = {2, 6, 3, 5, 1, 4, 7, 0};
    struct paths paths = {0};
    for (size_t i = 0; i < COUNT_OF(times_s); i++)
        add(&paths, "7", times_s[i]);
    paths_finish(&paths);
    assert_memory_equal(paths.by_time, expected, sizeof expected);
    assert_memory_equal(paths.order, expected, sizeof expected);
    paths_free(&paths);
}

static void people_without_ids_are_followed_as_they_cross_or_are_missed(void **state)
{
    struct paths paths = {0};
    for (int frame = 0; frame <= 40; frame++) {
        if (frame != 5)
            paths_add(&paths, SOMEBODY, frame / 25.0, frame, 0);
        paths_add(&paths, SOMEBODY, frame / 25.0, 41 - frame, 0.1);
    }
    paths_add(&paths, SOMEBODY, 60, 40, 0);
    paths_finish(&paths);
    assert_int_equal(paths.id_count, 0);
    assert_int_equal(paths.person_count, 3);
    for (size_t i = 0; i + 1 < paths.count; i++)
        assert_int_equal(paths.person[i], paths.y[i] > 0);
    paths_free(&paths);
}

static void a_frame_too_full_to_match_is_still_counted_whole(void **state)
{
    struct paths paths = {0};
    for (int frame = 0; frame < 3; frame++)
        for (int i = 0; i < 300; i++)
            paths_add(&paths, SOMEBODY, frame, i, 0);
    paths_finish(&paths);
    assert_int_equal(summary_of(&(struct samples){.paths = paths}).occupancy.peak, 300);
    paths_free(&paths);
}

static void occupancy_counts_each_person_once_in_round_periods(void **state)
{
    struct paths paths = {0};
    add(&paths, "a", 100);
    add(&paths, "a", 100);
    add(&paths, "b", 107);
    add(&paths, "c", 107);
    add(&paths, "d", 160);
    paths_finish(&paths);
    struct occupancy occupancy = summary_of(&(struct samples){.paths = paths}).occupancy;
    assert_near(occupancy.period_s, 5, 0);
    assert_near(occupancy.peak_s, 7, 0);
    assert_int_equal(occupancy.period_count, 13);
    assert_memory_equal(occupancy.peaks, ((size_t[13]){1, 2, [12] = 1}), 13 * sizeof(size_t));
    paths_free(&paths);
}

static void people_who_are_stamped_apart_are_still_there_at_once(void **state)
{
    struct paths paths = {0};
    for (int frame = 0; frame < 10; frame++) {
        add(&paths, "a", frame);
        add(&paths, "b", frame + 0.001);
        add(&paths, "c", frame + 0.6);
    }
    paths_finish(&paths);
    assert_int_equal(summary_of(&(struct samples){.paths = paths}).occupancy.peak, 3);
    paths_free(&paths);
}

static void months_are_summed_up_from_all_of_them_and_not_their_start(void **state)
{
    /* Somebody comes every ten minutes for 50 days: for 1 s in the first week, and later for 7 s. */
    struct paths paths = {0};
    for (int visit = 0; visit < 50 * 144; visit++) {
        char id[16];
        snprintf(id, sizeof id, "%d", visit);
        add(&paths, id, 600.0 * visit);
        add(&paths, id, 600.0 * visit + (visit < 7 * 144 ? 1 : 7));
    }
    add(&paths, "one more, on the tenth day", 9 * 86400);
    paths_finish(&paths);
    struct summary summary = summary_of(&(struct samples){.paths = paths});
    assert_int_equal(summary.ids, 50 * 144 + 1);
    assert_near(summary.stay_s, 7, 0);
    assert_near(summary.occupancy.period_s, 4 * 86400, 0);
    assert_int_equal(summary.occupancy.period_count, 13);
    assert_memory_equal(summary.occupancy.peaks, ((size_t[]){1, 1, 2, 1}), 4 * sizeof(size_t));
    paths_free(&paths);
}

RUN_TESTS(TEST(months_are_summed_up_from_all_of_them_and_not_their_start),
          TEST(samples_are_sorted_by_time_and_ties_keep_their_order),
          TEST(people_without_ids_are_followed_as_they_cross_or_are_missed),
          TEST(a_frame_too_full_to_match_is_still_counted_whole),
          TEST(occupancy_counts_each_person_once_in_round_periods),
          TEST(people_who_are_stamped_apart_are_still_there_at_once))
