#include "proto/base/random.h"
#include "proto/stream/packing.h"
#include "tests/support/check.h"

enum { MAX_COUNT = 200 };

static void a_list_has_the_bytes_that_the_format_describes(void **state)
{
    /* Differences of 1, -1 and 2 fold to 2, 1 and 4: 010 001 100. Two groups of zeros follow. */
    uint32_t values[70] = {1, 0};
    for (size_t i = 2; i < COUNT_OF(values); i++)
        values[i] = 2;
    const uint8_t expected[] = {3, 0x46, [13] = 0, 0, 0, 0, 2};
    struct buffer out = {0};
    pack_differences(&out, values, COUNT_OF(values));
    assert_int_equal(out.size, sizeof expected);
    assert_memory_equal(out.data, expected, sizeof expected);
    buffer_free(&out);
}

static void lists_of_any_length_and_width_come_back_exactly_and_never_when_cut(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 2000; round++) {
        uint32_t values[MAX_COUNT];
        uint32_t found[MAX_COUNT];
        size_t count = 1 + random_below(&random, MAX_COUNT);
        float share_of_zeros = round % 2 ? 0.98f : 0;
        for (size_t i = 0; i < count; i++)
            values[i] =
                random_chance(&random, share_of_zeros) ? 0 : (uint32_t)random_next(&random) >> round / 2 % 32;
        struct buffer out = {0};
        pack_differences(&out, values, count);
        struct reader in = reader_over(out.data, out.size);
        unpack_differences(&in, found, count);
        assert_true(!in.failed && in.left == 0);
        assert_memory_equal(found, values, count * sizeof *values);

        in = reader_over(out.data, random_below(&random, out.size));
        unpack_differences(&in, found, count);
        assert_true(in.failed);
        buffer_free(&out);
    }
}

static void a_width_past_32_and_an_empty_stretch_are_refused(void **state)
{
    const uint8_t cases[][200] = {{33, 0, 0, 0, 1}, {0, 0, 0, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct reader in = reader_over(cases[i], sizeof cases[i]);
        unpack_differences(&in, (uint32_t[1]){0}, 1);
        assert_true(in.failed);
    }
}

RUN_TESTS(TEST(a_list_has_the_bytes_that_the_format_describes),
          TEST(lists_of_any_length_and_width_come_back_exactly_and_never_when_cut),
          TEST(a_width_past_32_and_an_empty_stretch_are_refused))
