#include "server/daemon/history.h"

void history_tick(struct history *history, const struct engine *engine)
{
    struct minute *minute = (struct minute *)history_minute(history, engine_now(engine), 0);
    if (engine_now(engine) % TICKS_PER_MINUTE == 0)
        *minute = (struct minute){0};
    if ((int)engine_visitors(engine)->count > minute->most)
        minute->most = (int)engine_visitors(engine)->count;
    struct event_list events = engine_events(engine);
    for (const struct event *event = events.items; event < events.items + events.count; event++)
        minute->entered += !event->subject && event->kind == EVENT_ENTER;
}
