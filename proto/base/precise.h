/* The functions of libm to about fifteen digits, from + - × ÷ and square roots alone, and so with the same
 * bits on every machine. Angles are in radians. */
#pragma once

double precise_sin(double x);
double precise_cos(double x);
double precise_atan2(double y, double x);
double precise_exp(double x);
double precise_log(double x);
/* Exact wherever a whole power is. */
double precise_pow(double x, double y);
