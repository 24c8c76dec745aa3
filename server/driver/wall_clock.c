#include "server/driver/wall_clock.h"

#include "proto/os/clock.h"
#include "server/show/calendar.h"

int clock_minute_after(int local_minute, int64_t minutes)
{
    if (local_minute / MINUTES_PER_DAY < FIRST_KNOWN_DAY)
        return (int)((local_minute + minutes) % MINUTES_PER_WEEK);
    struct tm start;
    gmtime_r(&(time_t){calendar_seconds(local_minute)}, &start);
    start.tm_isdst = -1;
    time_t utc_s = mktime(&start) + 60 * minutes;
    return calendar_minute(utc_s + clock_to_local(utc_s).tm_gmtoff);
}
