/* The rate of rounds that a table's velocities imply: they are per second, and its steps are per round. */
#pragma once

#include "tools/logs/survey.h"

/* The columns of ETH's layout. */
enum { ETH_ROUND, ETH_ID, ETH_X, ETH_Z, ETH_Y, ETH_VX, ETH_VZ, ETH_VY, ETH_COLUMNS };

/* For that layout. 0 unless those velocities point the way that people move. */
double velocities_round_rate(const struct survey *survey, char decimal_mark);
