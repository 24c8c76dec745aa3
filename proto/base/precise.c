#include "proto/base/precise.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* Each in two parts, of which the first has so few bits that a whole multiple of it is exact. */
static const double QUARTER_TURN[] = {0x1.921fb544p+0, 0x1.0b4611a626331p-34};
static const double LOG_OF_2[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/* 1 - s/(n(n+1)) (1 - s/((n+2)(n+3)) (...)): the cosine's series from n = 1, and the sine's from 2. */
static inline double alternating_series(double square, int first)
{
    double sum = 1;
#pragma GCC unroll 8
    for (int n = first + 14; n >= first; n -= 2)
        sum = 1 - sum * (square * (1.0 / (n * (n + 1))));
    return sum;
}

static double sine_after(double x, unsigned quarters)
{
    if (!isfinite(x))
        return (double)NAN;
    x = fabs(x) < 1e9 ? x : fmod(x, 2 * M_PI);
    int64_t turned = (int64_t)(x * M_2_PI + copysign(0.5, x));
    double rest = x - (double)turned * QUARTER_TURN[0] - (double)turned * QUARTER_TURN[1];
    quarters += (unsigned)turned;
    double value =
        quarters & 1 ? alternating_series(rest * rest, 1) : rest * alternating_series(rest * rest, 2);
    return quarters & 2 ? -value : value;
}

double precise_sin(double x)
{
    return sine_after(x, 0);
}

double precise_cos(double x)
{
    return sine_after(x, 1);
}

/* x (1 + s/3 + s²/5 + ...), which is atanh x for s = x², and atan x for s = -x². For |x| under 0.2. */
static double odd_series(double x, double s)
{
    double sum = 0;
#pragma GCC unroll 12
    for (int n = 23; n >= 1; n -= 2)
        sum = 1.0 / n + sum * s;
    return x * sum;
}

double precise_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return (double)NAN;
    bool is_steep = fabs(y) > fabs(x);
    double tangent = fabs(x) == fabs(y) ? x != 0 : is_steep ? fabs(x / y) : fabs(y / x);
    for (int halvings = 0; halvings < 2; halvings++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double angle = 4 * odd_series(tangent, -tangent * tangent);
    angle = is_steep ? M_PI_2 - angle : angle;
    return copysign(signbit(x) ? M_PI - angle : angle, y);
}

double precise_exp(double x)
{
    if (!(fabs(x) < 800))
        return x < 0 ? 0 : x * HUGE_VAL;
    int doublings = (int)(x * M_LOG2E + copysign(0.5, x));
    double rest = x - doublings * LOG_OF_2[0] - doublings * LOG_OF_2[1];
    double sum = 1;
#pragma GCC unroll 13
    for (int n = 13; n >= 1; n--)
        sum = 1 + sum * (rest * (1.0 / n));
    return ldexp(sum, doublings);
}

double precise_log(double x)
{
    if (!(x > 0) || isinf(x))
        return x == 0 ? -HUGE_VAL : x > 0 ? x : (double)NAN;
    int doublings;
    double rest = frexp(x, &doublings);
    if (rest < M_SQRT1_2) {
        rest *= 2;
        doublings--;
    }
    double ratio = (rest - 1) / (rest + 1);
    return doublings * LOG_OF_2[0] + (doublings * LOG_OF_2[1] + 2 * odd_series(ratio, ratio * ratio));
}

double precise_pow(double x, double y)
{
    bool is_whole = y == floor(y);
    if (is_whole && fabs(y) <= 1024) {
        double power = 1;
        for (unsigned bits = (unsigned)fabs(y); bits; bits >>= 1) {
            power *= bits & 1 ? x : 1;
            x *= x;
        }
        return y < 0 ? 1 / power : power;
    }
    if (y == 0.5 || x == 1)
        return sqrt(x);
    double power = precise_exp(y * precise_log(is_whole ? fabs(x) : x));
    return x < 0 && is_whole && fmod(y, 2) != 0 ? -power : power;
}
