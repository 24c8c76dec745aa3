/* Calls back sixty times a second. It uses a timerfd, because libuv's timers are whole milliseconds. */
#pragma once

#include "proto/base/error.h"
#include "server/daemon/pacer.h"

#include <uv.h>

enum { TICKER_RECENT = 600 };

struct ticker {
    struct pacer pacer;
    float cost_us, lateness_us; /* averages over about a second */
    float recent_lateness_us[TICKER_RECENT];
    size_t wakings;
    int64_t last_drop_us; /* 0 if no tick was ever dropped */

    void (*on_tick)(void *context);
    void *context;
    int fd;
    uv_poll_t poll;
};

/* It must not move from here on. */
bool ticker_start(struct ticker *ticker, uv_loop_t *loop, void (*on_tick)(void *context), void *context,
                  struct error *error);
float ticker_lateness_p99_us(const struct ticker *ticker);
/* It must outlive the loop's next turn. Takes a zeroed ticker. */
void ticker_stop(struct ticker *ticker);
