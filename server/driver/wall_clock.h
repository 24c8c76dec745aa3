/* The local time of a driver on a virtual clock. */
#pragma once

#include <stdint.h>

/* So many minutes after another. On a known date the clock changes as this machine's does for daylight
 * saving. */
int clock_minute_after(int local_minute, int64_t minutes);
