/* The machine's steady clock, which never steps. */
#pragma once

#include <stdint.h>
#include <time.h>

int64_t clock_now_us(void);
struct timespec clock_to_timespec(int64_t time_us);
/* Returns early if a signal is handled. */
void clock_sleep_until(int64_t time_us);
