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

    struct minute *minute = (struct minute *)ledger_minute(ledger, engine->tick, 0);
    if (engine->tick % TICKS_PER_MINUTE == 0)
        *minute = (struct minute){0};
    if ((int)engine->visitors.count > minute->most)
        minute->most = (int)engine->visitors.count;
    for (const struct event *event = engine->events.items;
         event < engine->events.items + engine->events.count; event++) {
        bool enters = !event->zone && event->kind == EVENT_ENTER;
        bool leaves = !event->zone && event->kind == EVENT_LEAVE;
        minute->entered += enters;
        ledger->visits += enters;
        ledger->stays += leaves;
        ledger->stayed_s += leaves ? (double)event->stay_s : 0;
    }
    return has_ended;
}
