#include "server/daemon/clerk.h"

#include "proto/os/file.h"
#include "proto/os/stand_in.h"

#include <unistd.h>

/* A visit is written soon, but a crowd must not wear the disk out. */
enum { VISIT_TICKS = 2 * TICKS_PER_SECOND, ROUTINE_TICKS = TICKS_PER_MINUTE };

void clerk_open(struct clerk *clerk, uv_loop_t *loop, const char *show_path)
{
    struct buffer state = state_path("");
    struct buffer all = state_path(LEDGERS_FOLDER);
    struct buffer whole_path = show_path ? path_absolute(show_path) : (struct buffer){0};
    *clerk = (struct clerk){.loop = loop, ledger_folder(buffer_text(&state), show_path), .work.data = clerk};
    const char *folder = buffer_text(&clerk->folder);
    error_set(&clerk->show_path, "%s", show_path ? buffer_text(&whole_path) : "the built-in show");
    if (folder_make_private(buffer_text(&all), &clerk->problem))
        folder_make_private(folder, &clerk->problem);
    if (!folder_claim(folder, &clerk->lock)) {
        error_set(&clerk->problem, "another daemon runs the same show, and keeps it");
        clerk->loop = NULL;
    } else {
        folder_sweep(folder);
    }
    ledger_load(&clerk->ledger, folder);
    buffer_free(&state);
    buffer_free(&all);
    buffer_free(&whole_path);
}

static void store(uv_work_t *request)
{
    struct clerk *clerk = request->data;
    clerk->outcome.text[0] = '\0';
    ledger_store(buffer_text(&clerk->folder), clerk->text_day, &clerk->text, &clerk->outcome);
}

static void on_stored(uv_work_t *request, int status)
{
    struct clerk *clerk = request->data;
    clerk->problem = clerk->outcome;
    ledger_day(&clerk->ledger, clerk->text_day)->is_unwritten |= clerk->outcome.text[0] != '\0';
    buffer_free(&clerk->text);
}

/* Returns false if no day needs writing. */
static bool prepare_text(struct clerk *clerk)
{
    for (size_t i = 0; i < clerk->ledger.count && clerk->loop; i++) {
        struct ledger_day *day = &clerk->ledger.days[i];
        if (day->is_unwritten) {
            ledger_write_day(day, clerk->show_path.text, &clerk->text);
            clerk->text_day = day->day;
            day->is_unwritten = false;
            return true;
        }
    }
    return false;
}

static bool is_real(const struct engine *engine, int slot)
{
    struct node_view node = engine_node(engine, slot);
    return node.has_sample && !node.is_pointer && !stand_in_is_at(node.address);
}

static void count_in_zone(struct ledger_day *day, int hour, const struct event *event)
{
    char name[2 * MAX_PATH_PART];
    snprintf(name, sizeof name, ZONE_TALLY "%s" ZONE_VISITS, event->subject);
    ledger_add(day, name, hour, (float)(event->kind == EVENT_ENTER));
    snprintf(name, sizeof name, ZONE_TALLY "%s" ZONE_DWELLS, event->subject);
    ledger_add(day, name, hour, (float)(event->kind == EVENT_DWELL));
}

/* Returns whether it counted. */
static bool count(struct clerk *clerk, const struct engine *engine, struct ledger_day *day, int hour,
                  const struct event *event)
{
    if (event->kind == EVENT_ENTER && !event->subject && is_real(engine, event->slot))
        clerk->real_visitors[event->slot] = event->visitor;
    if (event->kind > EVENT_DWELL || clerk->real_visitors[event->slot] != event->visitor)
        return false;
    if (event->subject) {
        count_in_zone(day, hour, event);
    } else if (event->kind == EVENT_ENTER) {
        ledger_add(day, TALLY_VISITS, hour, 1);
    } else {
        ledger_add(day, TALLY_STAYS, hour, 1);
        ledger_add(day, TALLY_STAYED, hour, event->stay_s);
    }
    return true;
}

static void summarise(const struct ledger_day *day, struct error *summary)
{
    error_set(summary, "%s had %.0f visits, with a mean dwell of %.1f s", calendar_day_text(day->day).text,
              ledger_total(day, TALLY_VISITS),
              ledger_total(day, TALLY_STAYED) / fmax(ledger_total(day, TALLY_STAYS), 1));
}

bool clerk_tick(struct clerk *clerk, const struct engine *engine, bool is_unwell, struct error *summary)
{
    struct desk desk = engine_desk(engine);
    int64_t tick = engine_now(engine);
    int hour = desk.local_minute % MINUTES_PER_DAY / 60;
    bool has_ended = clerk->today != 0 && clerk->today != desk.local_minute / MINUTES_PER_DAY;
    if (has_ended)
        summarise(ledger_day(&clerk->ledger, clerk->today), summary);
    clerk->today = desk.local_minute / MINUTES_PER_DAY;

    struct ledger_day *day = ledger_day(&clerk->ledger, clerk->today);
    if (tick % TICKS_PER_SECOND == 0 && desk.is_open) {
        ledger_add(day, TALLY_OPEN, hour, 1);
        ledger_add(day, TALLY_UNWELL, hour, is_unwell);
    }
    struct event_list events = engine_events(engine);
    for (const struct event *event = events.items; event < events.items + events.count; event++)
        if (count(clerk, engine, day, hour, event))
            clerk->due_tick = clerk->written_tick + VISIT_TICKS;

    if (tick >= clerk->due_tick && clerk->text.size == 0 && prepare_text(clerk)) {
        clerk->written_tick = tick;
        clerk->due_tick = tick + (clerk->text_day == clerk->today ? ROUTINE_TICKS : VISIT_TICKS);
        uv_queue_work(clerk->loop, &clerk->work, store, on_stored);
    }
    return has_ended;
}

uint64_t clerk_visits_today(const struct clerk *clerk)
{
    return (uint64_t)ledger_total(ledger_find(&clerk->ledger, clerk->today), TALLY_VISITS);
}

struct farewell {
    struct clerk *clerk;
    const struct engine *engine;
};

static void count_farewell(void *context, const struct event *event)
{
    const struct farewell *f = context;
    count(f->clerk, f->engine, ledger_day(&f->clerk->ledger, f->clerk->today),
          engine_desk(f->engine).local_minute % MINUTES_PER_DAY / 60, event);
}

void clerk_end_stays(struct clerk *clerk, const struct engine *engine)
{
    if (clerk->today != 0)
        engine_farewell(engine, count_farewell, &(struct farewell){clerk, engine});
}

void clerk_close(struct clerk *clerk)
{
    for (; prepare_text(clerk); buffer_free(&clerk->text))
        store(&clerk->work);
    if (clerk->lock > 0)
        close(clerk->lock);
    buffer_free(&clerk->folder);
    ledger_free(&clerk->ledger);
}
