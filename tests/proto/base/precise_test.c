#include "proto/base/precise.h"
#include "proto/base/random.h"
#include "tests/support/check.h"

static void each_agrees_with_libm_to_thirteen_digits(void **state)
{
    struct random random = {1};
    for (int i = 0; i < 20000; i++) {
        double x = (double)random_between(&random, -300, 300) / (i % 2 ? 1 : 97);
        double y = (double)random_between(&random, -9, 9);
        assert_near(precise_sin(x), sin(x), 1e-13);
        assert_near(precise_cos(x), cos(x), 1e-13);
        assert_near(precise_atan2(y, x), atan2(y, x), 1e-13);
        assert_near(precise_exp(x) / exp(x), 1, 1e-13);
        assert_near(precise_log(fabs(x)), log(fabs(x)), 1e-13);
        assert_near(precise_pow(fabs(x), y) / pow(fabs(x), y), 1, 1e-13);
    }
}

static void the_edges_are_as_in_c(void **state)
{
    assert_true(isnan(precise_sin(HUGE_VAL)) && isnan(precise_log(-1)) && isnan(precise_pow(-2, 0.5)));
    assert_true(precise_exp(1e9) == HUGE_VAL && precise_exp(-1e9) == 0 && precise_log(0) == -HUGE_VAL);
    assert_true(precise_pow(-2, 5) == -32 && precise_pow(0, 0) == 1 && precise_atan2(0, 0) == 0);
}

RUN_TESTS(TEST(each_agrees_with_libm_to_thirteen_digits), TEST(the_edges_are_as_in_c))
