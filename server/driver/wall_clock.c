#include "server/driver/wall_clock.h"

#include "proto/os/clock.h"

struct wall_time wall_time_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (struct wall_time){now.tv_sec * US_PER_SECOND + now.tv_nsec / 1000,
                              (int32_t)clock_to_local(now.tv_sec).tm_gmtoff};
}

int clock_minute_at(int64_t utc_s)
{
    return calendar_minute(utc_s + clock_to_local(utc_s).tm_gmtoff);
}

int clock_minute_after(int local_minute, int64_t minutes)
{
    if (local_minute / MINUTES_PER_DAY < FIRST_KNOWN_DAY)
        return (int)((local_minute + minutes) % MINUTES_PER_WEEK);
    struct tm start;
    gmtime_r(&(time_t){calendar_seconds(local_minute)}, &start);
    start.tm_isdst = -1;
    return clock_minute_at(mktime(&start) + 60 * minutes);
}
