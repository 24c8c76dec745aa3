#include "proto/base/address.h"
#include "tests/support/check.h"

static void an_endpoint_keeps_what_the_text_leaves_out(void **state)
{
    const struct {
        const char *text;
        struct endpoint expected;
    } cases[] = {{"stage:9000", {"stage", 9000}}, {"stage", {"stage", 3333}},
                 {":65535", {"before", 65535}},   {"1", {"before", 1}},
                 {"[::1]:9000", {"::1", 9000}},   {"[::1]", {"::1", 3333}},
                 {"::1", {"::1", 3333}},          {"127.0.0.1", {"127.0.0.1", 3333}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct endpoint endpoint = {"before", 3333};
        assert_true(endpoint_parse(cases[i].text, &endpoint));
        assert_string_equal(endpoint.host, cases[i].expected.host);
        assert_int_equal(endpoint.port, cases[i].expected.port);
    }
}

static void a_wrong_endpoint_is_refused_and_changes_nothing(void **state)
{
    char too_long[257] = "";
    memset(too_long, 'a', sizeof too_long - 1);
    const char *const cases[] = {"",
                                 ":",
                                 "stage:",
                                 "stage:0",
                                 "stage:65536",
                                 "stage:-1",
                                 "stage:http",
                                 "99999999999999999999999",
                                 "a b:1",
                                 "osc://stage:1",
                                 "[::1",
                                 too_long};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct endpoint endpoint = {"before", 3333};
        if (endpoint_parse(cases[i], &endpoint))
            fail_msg("\"%s\" was accepted", cases[i]);
        assert_string_equal(endpoint.host, "before");
        assert_int_equal(endpoint.port, 3333);
    }
}

static struct host host(const char *text)
{
    struct host parsed;
    assert_true(host_parse(text, &parsed));
    return parsed;
}

static void hosts_compare_and_print_whichever_way_they_were_written(void **state)
{
    assert_true(host_equal(host("localhost"), host("::ffff:127.0.0.1")));
    assert_true(host_is_loopback(host("127.9.9.9")) && host_is_loopback(host("::1")));
    assert_false(host_is_loopback(host("192.0.2.1")) || host_is_loopback(host("::")));
    assert_string_equal(address_to_text((struct address){host("192.0.2.1"), 80}).text, "192.0.2.1:80");
    assert_string_equal(address_to_text((struct address){host("0:0::1"), 80}).text, "[::1]:80");
    assert_false(host_parse("stage", &(struct host){0}));
}

RUN_TESTS(TEST(an_endpoint_keeps_what_the_text_leaves_out),
          TEST(a_wrong_endpoint_is_refused_and_changes_nothing),
          TEST(hosts_compare_and_print_whichever_way_they_were_written))
