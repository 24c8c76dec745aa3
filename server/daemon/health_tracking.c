/* What health says of trackers. */
#include "server/daemon/health_parts.h"

#include <inttypes.h>

enum { SHORTEST_SILENCE_S = 3, RECENT_TICKS = 5 * TICKS_PER_SECOND, FAIR_TRIAL_PACKETS = 20 };

static void say_nothing_yet(struct health *health, const struct engine *engine,
                            const struct surroundings *around)
{
    struct buffer others = {0};
    for (size_t i = 0; i < engine_show(engine)->sources.count; i++) {
        const struct show_source *source = show_source_at(engine_show(engine), i);
        if (source->port && source->inlet == source->number)
            buffer_printf(&others, others.size ? " or %d" : ", or on a source's port %d", source->port);
    }
    say(unless_closed(health, engine),
        "No packets of tracking data have arrived yet on the OSC port %d or the XML port %d%s. %s",
        around->osc_port, around->xml_port, buffer_text(&others),
        around->is_loopback_only
            ? "They are on loopback, for this machine only; --bind 0.0.0.0 lets others in."
            : "Check where the tracker is sending, and the firewall.");
    buffer_free(&others);
}

static void assess_packets(struct health *health, const struct engine *engine,
                           const struct surroundings *around)
{
    const struct census census = engine_census(engine);
    const struct occasion *accepted = census.last_accepted;
    const struct occasion *ignored = census.last_ignored;
    const struct occasion *rejected = census.last_rejected;
    if (is_within(rejected, engine_now(engine), RECENT_TICKS))
        say(&health->reasons, "Input from %s was refused: %s.", host_to_text(rejected->from.host).text,
            rejected->detail.text);

    /* Beside data that we do understand, it is probably not meant for us. */
    bool has_data = is_within(accepted, engine_now(engine), RECENT_TICKS);
    if (is_within(ignored, engine_now(engine), RECENT_TICKS) || (!has_data && ignored->tick > accepted->tick))
        say(has_data && engine_visitors(engine)->count > 0 ? &health->notes : &health->reasons, "%s sent %s",
            host_to_text(ignored->from.host).text, ignored->detail.text);
    else if (accepted->tick < 0 && !(around->sensors && around->sensors->count > 0))
        say_nothing_yet(health, engine, around);
}

static bool is_silent(const struct engine *engine, const struct show_source *source, int64_t heard_tick,
                      float usual_s)
{
    return source->silence_s != VALUE_OFF &&
           (float)(engine_now(engine) - heard_tick) >
               (source->silence_s == VALUE_AUTO ? usual_s : source->silence_s) * TICKS_PER_SECOND;
}

struct senders {
    struct sender_view items[MAX_SENDERS];
    size_t count;
};

static float usual_pause_s(const struct sender_view *sender)
{
    return sender->is_on_line ? INFINITY : greater(SHORTEST_SILENCE_S, sender->timeout_s);
}

static float longest_pause_s(const struct senders *senders, const struct show_source *source)
{
    float pause_s = SHORTEST_SILENCE_S;
    for (size_t i = 0; i < senders->count; i++)
        if (senders->items[i].source == source)
            pause_s = greater(pause_s, usual_pause_s(&senders->items[i]));
    return pause_s;
}

static void say_silent(struct health *health, const struct engine *engine, const char *name,
                       int64_t heard_tick)
{
    say(unless_closed(health, engine),
        "The source %s has been silent for %" PRId64
        " s. Check that the tracker is running and connected; if it sends nothing in an empty room, give its "
        "<source> silence=\"off\".",
        name, (engine_now(engine) - heard_tick) / TICKS_PER_SECOND);
}

/* A named source is expected for ever. Any other is missed for as long as it is remembered, or is the last.
 */
static void assess_silence(struct health *health, const struct engine *engine, const struct senders *senders)
{
    const struct census census = engine_census(engine);
    size_t said_before = unless_closed(health, engine)->count;
    bool has_tracker = false;
    for (size_t i = 0; i < engine_show(engine)->sources.count; i++) {
        const struct show_source *source = show_source_at(engine_show(engine), i);
        int64_t heard_tick = census.source_heard_tick[source->number];
        if (source->name && census.last_accepted->tick >= 0 &&
            is_silent(engine, source, heard_tick, longest_pause_s(senders, source)))
            say_silent(health, engine, source->name, heard_tick);
    }
    for (size_t i = 0; i < senders->count; i++) {
        const struct sender_view *sender = &senders->items[i];
        has_tracker |= sender->is_tracker;
        bool is_superseded = sender->source->name || !sender->is_tracker || sender->is_superseded;
        for (size_t j = 0; j < senders->count; j++)
            is_superseded |= senders->items[j].is_tracker &&
                             host_equal(senders->items[j].address.host, sender->address.host) &&
                             senders->items[j].heard_tick > sender->heard_tick;
        if (!is_superseded && is_silent(engine, sender->source, sender->heard_tick, usual_pause_s(sender)))
            say_silent(health, engine, sender->label, sender->heard_tick);
    }
    if (!has_tracker && census.last_source && unless_closed(health, engine)->count == said_before &&
        is_silent(engine, census.last_source, census.last_accepted->tick, 0))
        say_silent(health, engine, host_to_text(census.last_accepted->from.host).text,
                   census.last_accepted->tick);
}

/* A calibrated camera usually sees beyond the picture, and has no range to correct. */
static void say_off_stage(struct health *health, const struct sender_view *sender)
{
    struct point2 least = sender->least;
    struct point2 greatest = sender->greatest;
    if (sender->source->pairs.count > 0)
        say(&health->notes,
            "Most positions from %s are off the stage. If people are on it, calibrate the tracker again.",
            sender->label);
    else if (source_is_placed(sender->source))
        say(&health->notes,
            "Most people that %s sees are off the stage. Turn and move it in the console's Calibrate view.",
            sender->label);
    else if (least.x == greatest.x || least.y == greatest.y)
        say(&health->reasons,
            "Positions from %s are outside its range, and so off the stage. The range seen is x %g to %g, y "
            "%g to %g; walk to all four corners to find the <range> for its <source>.",
            sender->label, least.x, greatest.x, least.y, greatest.y);
    else
        say(&health->reasons,
            "Positions from %s are outside its range, and so off the stage. The range seen is x %g to %g, y "
            "%g to %g; to take it, put <range x=\"%g %g\" y=\"%g %g\"/> in its <source>.",
            sender->label, least.x, greatest.x, least.y, greatest.y, least.x, greatest.x, least.y,
            greatest.y);
}

static void assess_sender(struct health *health, const struct engine *engine,
                          const struct sender_view *sender)
{
    if (engine_now(engine) - sender->heard_tick > RECENT_TICKS || sender->is_superseded)
        return;
    if (sender->contested_tick > 0 && engine_now(engine) - sender->contested_tick < RECENT_TICKS)
        say(&health->reasons,
            "Two programs on %s both send the id %" PRId64
            ", so two people are taken for one who jumps about. Give each program its own ids, or its own "
            "<source port>.",
            sender->label, sender->contested_id);
    if (sender->share_off_stage > 0.5f)
        say_off_stage(health, sender);
    if (engine_visitors(engine)->count == 0 && sender->frozen > 0)
        say(unless_closed(health, engine),
            "Every node from %s is hidden as a repeat of its last value. If the room is not empty, the "
            "tracker has frozen, or people are standing still and its <source> needs repeats=\"off\".",
            sender->label);
    if (sender->shown == 0 && sender->excluded > 0)
        say(&health->notes, "Everybody that %s sees is inside an <exclude> of its <source>.", sender->label);
    if (sender->samples > 0 || sender->packets < FAIR_TRIAL_PACKETS)
        return;
    if (sender->halved > 0)
        say(&health->reasons,
            "Only one of x and y arrives from %s. Its <source> needs a <map> for each, with {id} alike in "
            "both.",
            sender->label);
    if (sender->unended > 0)
        say(&health->reasons,
            "The frames from %s never end, so its positions do not count. TUIO must close each with fseq, or "
            "with /tuio2/alv.",
            sender->label);
}

static void assess_fixtures(struct health *health, const struct engine *engine)
{
    const struct visitors *visitors = engine_visitors(engine);
    for (const struct visitor *v = visitors->items; v < visitors->items + visitors->count; v++) {
        struct node_view node = engine_node(engine, v->slot);
        if (!node.is_fixture)
            continue;
        int left = (int)v->position_px.x - 2 * FIXTURE_PX;
        int top = (int)v->position_px.y - 2 * FIXTURE_PX;
        int right = left + 4 * FIXTURE_PX;
        int bottom = top + 4 * FIXTURE_PX;
        say(&health->notes,
            "Something that %s sees has not moved for over %d minutes, and no longer counts as company. If "
            "it is a fan or a plant, put <exclude points=\"%d,%d %d,%d %d,%d %d,%d\"/> in its <source>.",
            node.source, FIXTURE_MINUTES, left, top, right, top, right, bottom, left, bottom);
    }
}

void health_assess_tracking(struct health *health, const struct engine *engine,
                            const struct surroundings *around)
{
    assess_packets(health, engine, around);
    struct senders senders = {.count = engine_census(engine).sender_count};
    for (size_t i = 0; i < senders.count; i++)
        senders.items[i] = engine_sender(engine, i, engine_now(engine) - RECENT_TICKS);
    assess_silence(health, engine, &senders);
    for (size_t i = 0; i < senders.count; i++)
        assess_sender(health, engine, &senders.items[i]);
    assess_fixtures(health, engine);
    if (engine_census(engine).waiting > 0)
        say(&health->reasons,
            "All %d slots are full, and %d more people are waiting for one. <nodes max=\"%d\"/> in the show "
            "allows more.",
            engine_show(engine)->nodes.max, engine_census(engine).waiting, MAX_NODES);
}
