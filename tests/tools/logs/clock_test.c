/* Each log is made from true times, shown as its clock would show them, and must give those times back. */
#include "tests/tools/logs/read_text.h"

enum { MAX_ROWS = 2000 };

struct dial {
    const char *column;
    long period, lowest; /* in ticks */
    double ticks_per_s;
    int colons;
    const char *date;
};

static const struct dial DIALS[] = {
    {"time", 3600, 0, 1, 1},       {"time", 12L * 3600, 3600, 1, 2},
    {"time", 12L * 3600, 0, 1, 2}, {"time", 12L * 3600, 3600, 1, 2, "2024-05-01 "},
    {"time", 24L * 3600, 0, 1, 2}, {"time", 24L * 3600, 0, 1},
    {"time_ms", 1L << 16, 0, 1e3}, {"time_ms", 1L << 31, 0, 1e3},
    {"time_ms", 1L << 32, 0, 1e3}, {"time_us", 1L << 32, -(1L << 31), 1e6},
    {"time_ms", 60000, 0, 1e3},    {"time_ms", 100000, 0, 1e3},
    {"frame", 1L << 16, 0, 25},    {"frame", 1000, 0, 25},
};

struct row {
    long ticks; /* from the clock's lowest, running on */
    int id;
};

static struct log {
    struct row rows[MAX_ROWS];
    size_t count;
} made;

/* Somebody who has a row every `interval` from `first` to `last`. */
static void add_visit(int id, long first, long last, long interval)
{
    for (long ticks = first; ticks <= last; ticks += interval) {
        assert_true(made.count < MAX_ROWS);
        made.rows[made.count++] = (struct row){ticks, id};
    }
}

static int oldest_first(const void *a, const void *b)
{
    const struct row *left = a;
    const struct row *right = b;
    return left->ticks == right->ticks ? left->id - right->id : left->ticks > right->ticks ? 1 : -1;
}

static int newest_first(const void *a, const void *b)
{
    return oldest_first(b, a);
}

static int by_id(const void *a, const void *b)
{
    return ((const struct row *)a)->id - ((const struct row *)b)->id;
}

static void sort_rows(int (*compare)(const void *, const void *))
{
    qsort(made.rows, made.count, sizeof *made.rows, compare);
}

static void swap_rows(size_t a, size_t b)
{
    struct row row = made.rows[a];
    made.rows[a] = made.rows[b];
    made.rows[b] = row;
}

static void shuffle_rows(void)
{
    uint32_t random = 1;
    for (size_t i = made.count; i > 1; i--) {
        random = 1664525 * random + 1013904223;
        swap_rows(i - 1, (random >> 8) % i);
    }
}

static void write_time(struct buffer *file, const struct dial *dial, long ticks)
{
    long shown = dial->lowest + ticks % dial->period;
    if (dial->colons == 2)
        buffer_printf(file, "%s%02ld:%02ld:%02ld", dial->date ? dial->date : "", shown / 3600,
                      shown / 60 % 60, shown % 60);
    else if (dial->colons == 1)
        buffer_printf(file, "%02ld:%02ld", shown / 60, shown % 60);
    else
        buffer_printf(file, "%ld", shown);
}

static void expect_true_times(const struct dial *dial)
{
    long earliest = made.rows[0].ticks;
    for (size_t i = 0; i < made.count; i++)
        earliest = made.rows[i].ticks < earliest ? made.rows[i].ticks : earliest;
    struct buffer file = {0};
    struct buffer expected = {0};
    buffer_printf(&file, "%s,id,x,y\n", dial->column);
    for (const struct row *row = made.rows; row < made.rows + made.count; row++) {
        write_time(&file, dial, row->ticks);
        buffer_printf(&file, ",%d,%d,0\n", row->id, row->id);
        buffer_printf(&expected, "%.3f %d %d 0;", (double)(row->ticks - earliest) / dial->ticks_per_s,
                      row->id, row->id);
    }
    if (strcmp(read_text(buffer_text(&file)), buffer_text(&expected)) != 0)
        fail_msg("a %s that wraps at %ld is misread:\n%s", dial->column, dial->period, remarks);
    buffer_free(&file);
    buffer_free(&expected);
}

/* Three who overlap, a row a second: one before the wrap, one across it and one after. */
static void add_visits_round_wrap(const struct dial *dial)
{
    long second = (long)dial->ticks_per_s;
    made.count = 0;
    add_visit(1, dial->period - 5 * second, dial->period - second, second);
    add_visit(2, dial->period - 4 * second, dial->period + 4 * second, second);
    add_visit(3, dial->period + second, dial->period + 5 * second, second);
}

static void any_clock_runs_on_past_its_wrap_however_the_rows_are_sorted(void **state)
{
    for (const struct dial *dial = DIALS; dial < DIALS + COUNT_OF(DIALS); dial++) {
        add_visits_round_wrap(dial);
        expect_true_times(dial);
        assert_contains(remarks, "assuming that its clock wraps");
        sort_rows(newest_first);
        expect_true_times(dial);
        sort_rows(oldest_first);
        expect_true_times(dial);
    }
}

static void a_late_row_stays_on_its_side_of_the_wrap(void **state)
{
    for (const struct dial *dial = DIALS; dial < DIALS + COUNT_OF(DIALS); dial++) {
        add_visits_round_wrap(dial);
        sort_rows(oldest_first);
        swap_rows(8, 9);
        expect_true_times(dial);
    }
}

static void a_clock_may_wrap_many_times(void **state)
{
    const struct dial dials[] = {
        {"time", 3600, 0, 1, 1}, {"time_ms", 1L << 16, 0, 1e3}, {"frame", 10000, 0, 25}};
    for (const struct dial *dial = dials; dial < dials + COUNT_OF(dials); dial++) {
        made.count = 0;
        for (int id = 0; id < 5; id++)
            add_visit(id, id * dial->period * 4 / 10, (id + 2) * dial->period, dial->period / 50);
        expect_true_times(dial);
        sort_rows(oldest_first);
        expect_true_times(dial);
    }
}

static void a_long_empty_stretch_may_hide_some_of_the_wraps(void **state)
{
    const struct dial *hour = &DIALS[0];
    made.count = 0;
    add_visit(1, 3500, 3700, 1);
    add_visit(2, 3500, 3700, 1);
    for (int id = 3; id < 9; id++)
        add_visit(id, (id - 1) * 2400 + 1300, (id - 1) * 2400 + 1400, 1);
    sort_rows(oldest_first);
    expect_true_times(hour);
}

static void a_common_clock_may_wrap_while_nobody_is_there(void **state)
{
    assert_string_equal(
        read_text("time,id,x,y\n58:00,1,0,0\n02:00,2,0,0\n42:00,3,0,0\n59:00,4,0,0\n01:00,5,0,0\n"),
        "0.000 1 0 0;240.000 2 0 0;2640.000 3 0 0;3660.000 4 0 0;3780.000 5 0 0;");
    assert_string_equal(read_text("time,id,x,y\n12:50:00,1,0,0\n1:10:00,2,0,0\n"),
                        "0.000 1 0 0;1200.000 2 0 0;");
    assert_string_equal(read_text("time_ms,id,x,y\n4294960000,1,0,0\n2704,2,0,0\n"),
                        "0.000 1 0 0;10.000 2 0 0;");
    assert_string_equal(read_text("time,id,x,y\n00:10:00,1,0,0\n23:50:00,2,0,0\n"),
                        "1200.000 1 0 0;0.000 2 0 0;");
}

/* These fill the clock from end to end, and never pass it. */
static void time_that_goes_back_for_another_reason_is_left_alone(void **state)
{
    for (const struct dial *dial = DIALS; dial < DIALS + COUNT_OF(DIALS); dial++) {
        made.count = 0;
        for (int id = 1; id <= 3; id++)
            add_visit(id, 0, dial->period - 1, dial->period / 100);
        expect_true_times(dial);
        sort_rows(newest_first);
        expect_true_times(dial);
        shuffle_rows();
        expect_true_times(dial);
        sort_rows(by_id);
        expect_true_times(dial);

        made.count = 0;
        for (int id = 0; id < 20; id++) {
            long first = id * 7 % 20 * dial->period / 20;
            add_visit(id, first, first + dial->period / 25, dial->period / 100);
        }
        expect_true_times(dial);
        assert_null(strstr(remarks, "wraps"));
    }
}

static void xml_has_clocks_too(void **state)
{
    expect_walk("<frame time='59:59.8'><node id='7' x='1.5' y='-2'/></frame>"
                "<frame time='00:00.2'><node id='7' x='1250.25' y='3'/></frame>");
    expect_walk("<frame number='65530'><object id='7'><box xc='1.5' yc='-2'/></object></frame>"
                "<frame number='4'><object id='7'><box xc='1250.25' yc='3'/></object></frame>");
}

RUN_TESTS(TEST(any_clock_runs_on_past_its_wrap_however_the_rows_are_sorted),
          TEST(a_late_row_stays_on_its_side_of_the_wrap), TEST(a_clock_may_wrap_many_times),
          TEST(a_long_empty_stretch_may_hide_some_of_the_wraps),
          TEST(a_common_clock_may_wrap_while_nobody_is_there),
          TEST(time_that_goes_back_for_another_reason_is_left_alone), TEST(xml_has_clocks_too))
