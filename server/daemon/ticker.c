#include "server/daemon/ticker.h"

#include "proto/base/maths.h"
#include "proto/limits.h"
#include "proto/os/clock.h"

#include <errno.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

/* Setting the timer also clears its expiry, so it is never read. */
static void aim(const struct ticker *ticker)
{
    struct itimerspec when = {.it_value = clock_to_timespec(pacer_deadline_us(&ticker->pacer))};
    timerfd_settime(ticker->fd, TFD_TIMER_ABSTIME, &when, NULL);
}

static void on_expiry(uv_poll_t *poll, int status, int events)
{
    struct ticker *ticker = poll->data;
    int64_t now_us = clock_now_us();
    float lateness_us = (float)(now_us - pacer_deadline_us(&ticker->pacer));
    uint64_t dropped_before = ticker->pacer.dropped;
    int due = pacer_due(&ticker->pacer, now_us);
    if (ticker->pacer.dropped > dropped_before)
        ticker->last_drop_us = now_us;
    for (int i = 0; i < due; i++)
        ticker->on_tick(ticker->context);
    if (due > 0) {
        ticker->recent_lateness_us[ticker->wakings++ % TICKER_RECENT] = lateness_us;
        ticker->lateness_us = lerp(ticker->lateness_us, lateness_us, TICK_S);
        ticker->cost_us = lerp(ticker->cost_us, (float)(clock_now_us() - now_us) / (float)due, TICK_S);
    }
    aim(ticker);
}

bool ticker_start(struct ticker *ticker, uv_loop_t *loop, void (*on_tick)(void *context), void *context,
                  struct error *error)
{
    int fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (fd < 0)
        return error_set(error, "cannot make a timer: %s", strerror(errno));
    *ticker =
        (struct ticker){.pacer.origin_us = clock_now_us(), .on_tick = on_tick, .context = context, .fd = fd};
    uv_poll_init(loop, &ticker->poll, fd);
    ticker->poll.data = ticker;
    uv_poll_start(&ticker->poll, UV_READABLE, on_expiry);
    aim(ticker);
    return true;
}

float ticker_lateness_p99_us(const struct ticker *ticker)
{
    float sorted[TICKER_RECENT];
    size_t count = ticker->wakings < TICKER_RECENT ? ticker->wakings : TICKER_RECENT;
    memcpy(sorted, ticker->recent_lateness_us, sizeof sorted);
    maths_sort(sorted, count);
    return sorted[count * 99 / 100];
}

void ticker_stop(struct ticker *ticker)
{
    if (!ticker->on_tick)
        return;
    uv_close((uv_handle_t *)&ticker->poll, NULL);
    close(ticker->fd);
}
