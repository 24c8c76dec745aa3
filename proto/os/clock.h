/* The machine's steady clock, which never steps; and its time zone. */
#pragma once

#include <stdint.h>
#include <time.h>

int64_t clock_now_us(void);
/* The processor's time that this thread has taken. */
int64_t clock_thread_us(void);
struct timespec clock_to_timespec(int64_t time_us);
/* Returns early if a signal is handled. */
void clock_sleep_until(int64_t time_us);

/* In the zone that the machine has now, which may not be the one that the program started in. */
struct tm clock_to_local(time_t time_s);
