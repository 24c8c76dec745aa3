#include "proto/os/clock.h"

#include "proto/limits.h"

static int64_t read_us(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * US_PER_SECOND + now.tv_nsec / 1000;
}

int64_t clock_now_us(void)
{
    return read_us(CLOCK_MONOTONIC);
}

int64_t clock_thread_us(void)
{
    return read_us(CLOCK_THREAD_CPUTIME_ID);
}

struct timespec clock_to_timespec(int64_t time_us)
{
    return (struct timespec){.tv_sec = time_us / US_PER_SECOND, .tv_nsec = time_us % US_PER_SECOND * 1000};
}

void clock_sleep_until(int64_t time_us)
{
    struct timespec until = clock_to_timespec(time_us);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

struct tm clock_to_local(time_t time_s)
{
    struct tm local = {0};
    tzset();
    localtime_r(&time_s, &local);
    return local;
}
