/* Local time, by the machine's clock or by a driver's virtual one. */
#pragma once

#include "proto/limits.h"
#include "server/show/calendar.h"

struct wall_time {
    int64_t utc_us;
    int32_t offset_s; /* of local time from it */
};

static inline int wall_time_minute(struct wall_time time)
{
    return calendar_minute(time.utc_us / US_PER_SECOND + time.offset_s);
}

struct wall_time wall_time_now(void);
/* In the machine's time zone. */
int clock_minute_at(int64_t utc_s);
/* So many minutes after another. On a known date the clock changes as this machine's does for daylight
 * saving. */
int clock_minute_after(int local_minute, int64_t minutes);
