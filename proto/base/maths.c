#include "proto/base/maths.h"

#include <stdlib.h>

float maths_decay(double x)
{
    if (x > 80)
        return 0;
    /* The series converges fast on x/1024; ten squarings undo the division. */
    double small = x / 1024;
    double result = 1;
    for (int term = 8; term > 0; term--)
        result = 1 - result * small / term;
    for (int i = 0; i < 10; i++)
        result *= result;
    return (float)result;
}

vec2 maths_direction(double turns)
{
    /* The series for a quarter of the angle, then the double-angle formula twice. */
    double angle = (turns - floor(turns + 0.5)) * (M_PI / 2);
    double square = angle * angle;
    double sine = 1;
    double cosine = 1;
    for (int n = 10; n > 0; n -= 2) {
        sine = 1 - sine * square * (1.0 / (n * (n + 1)));
        cosine = 1 - cosine * square * (1.0 / (n * (n - 1)));
    }
    sine *= angle;
    for (int i = 0; i < 2; i++) {
        double doubled_sine = 2 * sine * cosine;
        cosine = cosine * cosine - sine * sine;
        sine = doubled_sine;
    }
    return (vec2){(float)cosine, (float)sine};
}

float maths_turns(vec2 direction)
{
    /* A first guess to within 0.012 turns, and then the angle that is left, which is nearly its tangent. */
    double x = (double)direction.x;
    double y = (double)direction.y;
    if (x == 0 && y == 0)
        return 0;
    double guess = copysign((1 - x / (fabs(x) + fabs(y))) / 4, y);
    vec2 axis = maths_direction(guess);
    return (float)(guess + (double)(vec2_cross(axis, direction) / vec2_dot(axis, direction)) / (2 * M_PI));
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

void maths_sort(float *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_floats);
}
