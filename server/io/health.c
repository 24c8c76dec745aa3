#include "server/io/health.h"

#include <inttypes.h>

#include <string.h>

enum { RECENT_TICKS = 5 * TICKS_PER_SECOND };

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

/* An empty room is only to be expected outside opening hours. */
static struct sentences *unless_closed(struct health *health, const struct engine *engine)
{
    return engine->world.staging.direction.is_open ? &health->reasons : &health->notes;
}

static void assess_packets(struct health *health, const struct engine *engine,
                           const struct surroundings *around)
{
    const struct tracker *tracker = &engine->tracker;
    const struct occasion *accepted = &tracker->last_accepted;
    const struct occasion *ignored = &tracker->last_ignored;
    const struct occasion *rejected = &tracker->last_rejected;
    if (is_within(rejected, engine->tick, RECENT_TICKS))
        say(&health->reasons, "Input from %s was refused: %s.", host_to_text(rejected->from.host).text,
            rejected->detail.text);

    /* Beside data that we do understand, it is probably not meant for us. */
    bool has_data = is_within(accepted, engine->tick, RECENT_TICKS);
    if (is_within(ignored, engine->tick, RECENT_TICKS) || (!has_data && ignored->tick > accepted->tick))
        say(engine->visitors.count > 0 ? &health->notes : &health->reasons, "%s sent %s",
            host_to_text(ignored->from.host).text, ignored->detail.text);
    else if (accepted->tick < 0)
        say(unless_closed(health, engine),
            "No packets of tracking data have arrived yet on the OSC port %d or the XML port %d. %s",
            around->osc_port, around->xml_port,
            around->is_loopback_only
                ? "They are on loopback, for this machine only; --bind 0.0.0.0 lets others in."
                : "Check where the tracker is sending, and the firewall.");
}

static bool is_silent(const struct engine *engine, const struct show_source *source, int64_t heard_tick,
                      float usual_s)
{
    return source->silence_s != VALUE_OFF &&
           engine->tick - heard_tick >
               seconds_to_ticks(source->silence_s == VALUE_AUTO ? usual_s : source->silence_s);
}

/* The longest that any of its senders may pause. */
static float usual_pause_s(const struct engine *engine, const struct show_source *source)
{
    float pause_s = 3;
    for (size_t i = 0; i < engine->tracker.sender_count; i++)
        if (engine->tracker.senders[i]->source == source)
            pause_s = greater(pause_s, engine->tracker.senders[i]->dialect->timeout_s);
    return pause_s;
}

static void say_silent(struct health *health, const struct engine *engine, const char *name,
                       int64_t heard_tick)
{
    say(unless_closed(health, engine),
        "The source %s has been silent for %" PRId64
        " s. Check that the tracker is running and connected; if it sends nothing in an empty room, give its "
        "<source> silence=\"off\".",
        name, (engine->tick - heard_tick) / TICKS_PER_SECOND);
}

/* A named source is expected for ever. Any other is missed for as long as it is remembered, or is the last.
 */
static void assess_silence(struct health *health, const struct engine *engine)
{
    const struct tracker *tracker = &engine->tracker;
    size_t said_before = unless_closed(health, engine)->count;
    for (size_t i = 0; i < engine->show->sources.count; i++) {
        const struct show_source *source = show_source_at(engine->show, i);
        int64_t heard_tick = tracker->source_heard_tick[source->number];
        if (source->name && tracker->last_accepted.tick >= 0 &&
            is_silent(engine, source, heard_tick, usual_pause_s(engine, source)))
            say_silent(health, engine, source->name, heard_tick);
    }
    for (size_t i = 0; i < tracker->sender_count; i++) {
        const struct sender *sender = tracker->senders[i];
        bool is_superseded = sender->source->name || sender->dialect->kind >= DIALECT_POINTER;
        for (size_t j = 0; j < tracker->sender_count; j++)
            is_superseded |= host_equal(tracker->senders[j]->address.host, sender->address.host) &&
                             tracker->senders[j]->heard_tick > sender->heard_tick;
        if (!is_superseded &&
            is_silent(engine, sender->source, sender->heard_tick, greater(3, sender->dialect->timeout_s)))
            say_silent(health, engine, sender->label, sender->heard_tick);
    }
    if (tracker->sender_count == 0 && tracker->last_source &&
        unless_closed(health, engine)->count == said_before &&
        is_silent(engine, tracker->last_source, tracker->last_accepted.tick, 0))
        say_silent(health, engine, host_to_text(tracker->last_accepted.from.host).text,
                   tracker->last_accepted.tick);
}

static void assess_sender(struct health *health, const struct engine *engine, const struct sender *sender)
{
    const struct sender_counts *counts = &sender->counts;
    if (engine->tick - sender->heard_tick > RECENT_TICKS)
        return;
    if (counts->share_off_stage > 0.5f)
        say(&health->reasons,
            "Positions from %s are outside its range, and so off the stage. The range seen is x %g to %g, y "
            "%g to %g; to take it, put <range x=\"%g %g\" y=\"%g %g\"/> in its <source>.",
            sender->label, counts->least.x, counts->greatest.x, counts->least.y, counts->greatest.y,
            counts->least.x, counts->greatest.x, counts->least.y, counts->greatest.y);
    if (engine->visitors.count == 0 && sender_count_frozen(sender) > 0)
        say(unless_closed(health, engine),
            "Every node from %s is hidden as a repeat of its last value. If the room is not empty, the "
            "tracker has frozen, or people are standing still and its <source> needs repeats=\"off\".",
            sender->label);
}

static void assess_links(struct health *health, const struct engine *engine, const struct links *links)
{
    if (links->problem.text[0])
        say(&health->reasons, "A source is deaf: %s.", links->problem.text);
    for (const struct dialer *dialer = links->dialers; dialer < links->dialers + links->dialer_count;
         dialer++)
        if (!dialer_is_connected(dialer) && dialer->problem.text[0])
            say(unless_closed(health, engine),
                "Cannot connect to %s at %s:%u: %s. Start its server; the daemon keeps dialling.",
                dialer->name, dialer->lookup.endpoint.host, dialer->lookup.endpoint.port,
                dialer->problem.text);
    for (const struct announcer *a = links->announcers; a < links->announcers + links->announcer_count; a++)
        if (a->lookup.is_known ? a->send_error : a->lookup.problem.text[0])
            say(&health->reasons, "Cannot send to %s:%u: %s.", a->settings.to.host, a->settings.to.port,
                a->lookup.is_known ? strerror(a->send_error) : a->lookup.problem.text);
}

static void assess_screens(struct health *health, const struct show *show, const struct renderers *all)
{
    bool is_shown[MAX_SCREENS + 1] = {0};
    bool any_is_named = false;
    for (const struct renderer *renderer = TAILQ_FIRST(&all->list); renderer;
         renderer = TAILQ_NEXT(renderer, link)) {
        size_t i = 0;
        while (i < show->screens.count && strcmp(show->outputs[i].name, renderer->report.screen) != 0)
            i++;
        is_shown[i] = true;
        any_is_named |= i < show->screens.count;
        if (i == show->screens.count && renderer->report.screen[0])
            say(&health->reasons, "The renderer at %s is black, because the show has no <screen> named %s.",
                host_to_text(renderer->address.host).text, renderer->report.screen);
    }
    for (size_t i = 0; i < show->screens.count; i++)
        if (!is_shown[i])
            say(any_is_named ? &health->reasons : &health->notes,
                "No renderer shows the screen %s; 'scoot-render --screen %s' would.", show->outputs[i].name,
                show->outputs[i].name);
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
    if (surroundings->recording.text[0])
        say(&health->reasons, "The show goes on, but is not being recorded: %s.",
            surroundings->recording.text);
    if (surroundings->reloading.text[0])
        say(&health->reasons, "The edited show was refused, and the last good one goes on: %s.",
            surroundings->reloading.text);
    if (engine->world.staging.is_blacked_out)
        say(&health->notes, "The stage is blacked out; 'scoot set blackout off' ends that.");
    if (!engine->world.staging.direction.is_open)
        say(&health->notes, "The stage is black, because this is outside the show's opening hours.");
    else if (engine->world.staging.direction.is_idle)
        say(&health->notes, "The room is empty, so the show is idling.");
    if (surroundings->remark.text[0])
        say(&health->notes, "%s", surroundings->remark.text);
    if (surroundings->screens)
        assess_screens(health, engine->show, surroundings->screens);
    if (surroundings->links)
        assess_links(health, engine, surroundings->links);
    assess_packets(health, engine, surroundings);
    assess_silence(health, engine);
    for (size_t i = 0; i < engine->tracker.sender_count; i++)
        assess_sender(health, engine, engine->tracker.senders[i]);
    if (engine->tracker.nodes.waiting > 0)
        say(&health->reasons,
            "All %d slots are full, and %d more people are waiting for one. <nodes max=\"%d\"/> in the show "
            "allows more.",
            engine->show->nodes.max, engine->tracker.nodes.waiting, MAX_NODES);
}
