/* The rate of rounds that a table's velocities imply: they are per second, and its steps are per round. */
#pragma once

#include "tools/logs/survey.h"

/* For ETH's layout, "frame id x z y vx vz vy". 0 unless those velocities point the way that people move. */
double velocities_round_rate(const struct survey *survey, char decimal_mark);
