/* What every unit test includes: cmocka, and a few assertions that it lacks. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/geometry.h"
#include "proto/base/memory.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Unlike cmocka's own comparison of floats, NaN is near nothing. */
#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_at(point, x_, y_, tolerance) \
    (assert_near((point).x, x_, tolerance), assert_near((point).y, y_, tolerance))
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double value, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* The main() of a test file: RUN_TESTS(TEST(one), TEST(another)) */
#define TEST cmocka_unit_test
#define RUN_TESTS(...)                                         \
    int main(void)                                             \
    {                                                          \
        const struct CMUnitTest tests[] = {__VA_ARGS__};       \
        return cmocka_run_group_tests(tests, NULL, NULL) != 0; \
    }

/* The path of a file under SCOOT_SAMPLES, valid until the next call. Without that folder the whole program
 * reports itself skipped, so such tests have a file to themselves. */
const char *sample_path(const char *name);
/* The caller frees it. */
struct buffer read_whole_file(const char *path);
/* Takes the next packet of a sample's .hex file: a line of digits among comments. */
bool next_hex_packet(const char **text, struct buffer *packet);
