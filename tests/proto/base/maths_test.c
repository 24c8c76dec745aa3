#include "proto/base/maths.h"
#include "tests/support/check.h"

#include <float.h>

static void decay_is_the_exponential_to_the_last_bit_of_a_float(void **state)
{
    for (int i = 0; i <= 8000; i++)
        assert_near(maths_decay(i / 100.0) / exp(-i / 100.0), 1, FLT_EPSILON);
    assert_near(maths_decay(0), 1, 0);
    assert_near(maths_decay(1e300), 0, 0);
}

static void direction_is_the_cosine_and_sine_even_after_years_of_turning(void **state)
{
    const double whole_turns[] = {0, -3, 1e9};
    for (size_t i = 0; i < COUNT_OF(whole_turns); i++) {
        for (int step = -1024; step <= 1024; step++) {
            double turns = step / 1024.0;
            vec2 direction = maths_direction(whole_turns[i] + turns);
            assert_at(direction, cos(2 * M_PI * turns), sin(2 * M_PI * turns), FLT_EPSILON);
        }
    }
}

RUN_TESTS(TEST(decay_is_the_exponential_to_the_last_bit_of_a_float),
          TEST(direction_is_the_cosine_and_sine_even_after_years_of_turning))
