#include "server/io/health.h"

#include <inttypes.h>

enum { RECENT_TICKS = 5 * TICKS_PER_SECOND, SILENT_TICKS = 10 * TICKS_PER_SECOND };

/* When the list is full, the last sentence is overwritten. */
static struct error *next_of(struct sentences *sentences)
{
    sentences->count += sentences->count < HEALTH_MAX_SENTENCES;
    return &sentences->items[sentences->count - 1];
}

#define say(sentences, ...) error_set(next_of(sentences), __VA_ARGS__)

static bool is_within(const struct occasion *occasion, int64_t tick, int64_t ticks)
{
    return occasion->tick >= 0 && tick - occasion->tick < ticks;
}

static void assess_input(struct health *health, const struct engine *engine,
                         const struct surroundings *around)
{
    const struct tracker *tracker = &engine->tracker;
    const struct occasion *accepted = &tracker->last_accepted;
    const struct occasion *ignored = &tracker->last_ignored;
    const struct occasion *rejected = &tracker->last_rejected;
    if (is_within(rejected, engine->tick, RECENT_TICKS))
        say(&health->reasons, "Input from %s was refused: %s.", host_to_text(rejected->from.host).text,
            rejected->detail.text);
    if (is_within(accepted, engine->tick, SILENT_TICKS))
        return;

    if (ignored->tick > accepted->tick)
        say(&health->reasons, "%s sent %s, which is not in any tracking dialect that Scoot knows.",
            host_to_text(ignored->from.host).text, ignored->detail.text);
    else if (accepted->tick < 0)
        say(&health->reasons, "No tracking data has arrived on the OSC port %d or the XML port %d.%s",
            around->osc_port, around->xml_port,
            around->is_loopback_only ? " Only this machine can reach them; --bind 0.0.0.0 lets others in."
                                     : "");
    else
        say(tracker->may_be_quiet || !engine->world.staging.direction.is_open ? &health->notes
                                                                              : &health->reasons,
            "No tracking data has arrived for %" PRId64 " s; the last came from %s.",
            (engine->tick - accepted->tick) / TICKS_PER_SECOND, host_to_text(accepted->from.host).text);
}

static void assess_senders(struct health *health, const struct engine *engine)
{
    struct rect stage = show_stage_rect(engine->show);
    for (size_t i = 0; i < engine->tracker.sender_count; i++) {
        const struct sender *sender = engine->tracker.senders[i];
        const struct point *stray = NULL;
        size_t strays = 0;
        for (const struct point *point = sender->table.points;
             point < sender->table.points + sender->table.touched; point++) {
            if (point->is_shown &&
                !rect_contains(rect_inset(stage, -0.25f * stage.height), point->sighting.position_px)) {
                stray = point;
                strays++;
            }
        }
        if (stray && strays == sender->table.shown)
            say(&health->reasons,
                "Everybody from %s is far off the stage, such as at %g, %g. Positions run from 0 to 1.",
                sender->label, stray->sample.x, stray->sample.y);
        if (sender->table.shown == 0 && sender_count_frozen(sender) > 0)
            say(&health->notes,
                "Every point from %s repeats its last value, so it is hidden. If people are standing still, "
                "set "
                "repeats=\"off\" on its <source>.",
                sender->label);
    }
}

void health_assess(struct health *health, const struct engine *engine,
                   const struct surroundings *surroundings)
{
    health->reasons.count = health->notes.count = 0;
    if (surroundings->is_dropping_ticks)
        say(&health->reasons,
            "The daemon fell behind and dropped ticks: the machine is busy, or the scene too large.");
    if (surroundings->renderer_is_missing && surroundings->renderers == 0)
        say(&health->reasons, "The renderer has gone without quitting, and nothing is on screen.");
    else if (surroundings->renderers == 0)
        say(&health->notes, "No renderer is connected.");
    if (!engine->world.staging.direction.is_open)
        say(&health->notes, "The stage is black, because this is outside the show's opening hours.");
    else if (engine->world.staging.direction.is_idle)
        say(&health->notes, "The room is empty, so the show is idling.");
    assess_input(health, engine, surroundings);
    assess_senders(health, engine);
    if (engine->tracker.nodes.waiting > 0)
        say(&health->notes, "All %d nodes are taken, and %d more people are waiting for one.",
            engine->tracker.nodes.max, engine->tracker.nodes.waiting);
}
