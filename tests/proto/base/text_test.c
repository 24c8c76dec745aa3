#include "proto/base/random.h"
#include "proto/base/text.h"
#include "tests/support/check.h"

static double number_in(const char *text)
{
    double number = NAN;
    if (!text_to_number(text, strlen(text), &number))
        fail_msg("\"%s\" was refused", text);
    return number;
}

static void numbers_take_a_point_a_comma_an_exponent_and_spaces(void **state)
{
    const struct {
        const char *text;
        double value;
    } cases[] = {{"7", 7},        {"0.5", 0.5},
                 {"0,5", 0.5},    {"-,25", -0.25},
                 {"3.", 3},       {"+2,5", 2.5},
                 {" 4.5\t", 4.5}, {"1.0E-5", 1e-5},
                 {"1,5e3", 1500}, {"1557995040213123", 1557995040213123}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(number_in(cases[i].text), cases[i].value, 0);
    assert_true(isnan(number_in("NaN")));
    assert_true(isinf(number_in("-Infinity")));
}

static void anything_but_one_whole_number_is_refused(void **state)
{
    const char *const cases[] = {"",      " ",       "-",   ".",   "-,",   "1.2.3",
                                 "1,2,3", "1,234.5", "1 2", "3px", "0x10", "1e"};
    double number;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (text_to_number(cases[i], strlen(cases[i]), &number))
            fail_msg("\"%s\" was read as %g", cases[i], number);
    assert_false(text_to_number("1\0002", 3, &number));
}

static void decimals_round_exactly_as_strtod_does(void **state)
{
    struct random random = {1};
    for (int i = 0; i < 20000; i++) {
        char text[64];
        double value = (double)(int64_t)random_next(&random) / pow(10, 8 + i % 13);
        snprintf(text, sizeof text, "%.*f", i % 17, value);
        assert_near(number_in(text), strtod(text, NULL), 0);
    }
}

static void a_list_holds_only_finite_numbers_and_only_as_many_as_fit(void **state)
{
    double numbers[3];
    assert_int_equal(text_to_numbers(" 1, -2.5  3 ", ", ", numbers, 3), 3);
    assert_near(numbers[1], -2.5, 0);
    assert_int_equal(text_to_numbers("", ",", numbers, 3), 0);
    assert_int_equal(text_to_numbers("1,2,3,4", ",", numbers, 3), -1);
    assert_int_equal(text_to_numbers("1,nan", ",", numbers, 3), -1);
    assert_int_equal(text_to_numbers("1,two", ",", numbers, 3), -1);
}

static void controls_and_broken_utf8_become_question_marks(void **state)
{
    const char *const cases[][2] = {
        {"Jülich € \xf0\x9f\x99\x82", "Jülich € \xf0\x9f\x99\x82"},
        {"a\n\x1b[2J\x7f", "a??[2J?"},
        {"\xc2\x9b", "??"},           /* a C1 control */
        {"\xc0\xaf", "??"},           /* overlong */
        {"\xe0\x80\xaf", "???"},      /* overlong */
        {"\xed\xa0\x80", "???"},      /* a surrogate */
        {"\xf4\x90\x80\x80", "????"}, /* past Unicode */
        {"cut \xe2\x82", "cut ??"},
    };
    char text[32];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text_copy(text, sizeof text, cases[i][0]);
        assert_string_equal(text, cases[i][1]);
    }
    text_copy(text, 3, "Jülich");
    assert_string_equal(text, "J?");
}

static struct suggestion suggest(const char *wrong)
{
    const char *const names[] = {"rows", "range", "force", "spring", "damping"};
    struct suggestion suggestion = {.wrong = wrong};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion;
}

static void the_nearest_name_is_the_one_fewest_edits_away(void **state)
{
    assert_string_equal(suggest("dampening").nearest, "damping");
    assert_int_equal(suggest("dampening").distance, 2);
    assert_string_equal(suggest("FORCE").nearest, "force");
    assert_int_equal(suggest("FORCE").distance, 0);
    assert_string_equal(suggest("rnage").nearest, "range");
    assert_int_equal(suggest("rnage").distance, 1);
    assert_int_equal(suggest("RNAGE").distance, 1);
    assert_string_equal(suggest("damp").nearest, "damping");
    assert_string_equal(suggest("size").nearest, "");
    struct suggestion picture = {.wrong = "image"};
    suggestion_offer(&picture, "wave");
    assert_string_equal(suggestion_text(&picture, "<", ">").text, "");
}

RUN_TESTS(TEST(numbers_take_a_point_a_comma_an_exponent_and_spaces),
          TEST(anything_but_one_whole_number_is_refused), TEST(decimals_round_exactly_as_strtod_does),
          TEST(a_list_holds_only_finite_numbers_and_only_as_many_as_fit),
          TEST(controls_and_broken_utf8_become_question_marks),
          TEST(the_nearest_name_is_the_one_fewest_edits_away))
