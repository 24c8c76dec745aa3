#include "server/daemon/ledger.h"

#include <inttypes.h>
#include <time.h>

enum { SECONDS_PER_DAY = 60 * MINUTES_PER_DAY };

static void summarise(const struct ledger *ledger, struct error *summary)
{
    char date[16];
    struct tm parts;
    strftime(date, sizeof date, "%F", gmtime_r(&(time_t){ledger->day * SECONDS_PER_DAY}, &parts));
    error_set(summary, "%s had %" PRIu64 " visits, with a mean dwell of %.1f s", date, ledger->visits,
              ledger->stays ? ledger->stayed_s / (double)ledger->stays : 0);
}

bool ledger_tick(struct ledger *ledger, const struct engine *engine, int64_t local_s, struct error *summary)
{
    bool has_ended = ledger->day != 0 && ledger->day != local_s / SECONDS_PER_DAY;
    if (has_ended) {
        summarise(ledger, summary);
        ledger->visits = ledger->stays = 0;
        ledger->stayed_s = 0;
    }
    ledger->day = local_s / SECONDS_PER_DAY;

    struct minute *minute = (struct minute *)ledger_minute(ledger, engine_now(engine), 0);
    if (engine_now(engine) % TICKS_PER_MINUTE == 0)
        *minute = (struct minute){0};
    if ((int)engine_visitors(engine)->count > minute->most)
        minute->most = (int)engine_visitors(engine)->count;
    struct event_list events = engine_events(engine);
    for (const struct event *event = events.items; event < events.items + events.count; event++) {
        bool enters = !event->subject && event->kind == EVENT_ENTER;
        bool leaves = !event->subject && event->kind == EVENT_LEAVE;
        minute->entered += enters;
        ledger->visits += enters;
        ledger->stays += leaves;
        ledger->stayed_s += leaves ? (double)event->stay_s : 0;
    }
    return has_ended;
}
