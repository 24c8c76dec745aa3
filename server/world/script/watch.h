/* How a driver keeps scripts from taking too long. A zeroed one does not time them. */
#pragma once

#include <stdint.h>

struct watch {
    int64_t (*processor_us)(void); /* the time that this thread has taken */
    /* A driver on a virtual clock can wait. A replay, which is told of every stop, must never be the first.
     */
    enum leniency { LENIENCY_NONE, LENIENCY_OFFLINE, LENIENCY_REPLAY } leniency;
};
