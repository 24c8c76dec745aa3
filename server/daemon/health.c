#include "server/daemon/health_parts.h"

#include <inttypes.h>

#include <string.h>

enum {
    SHORTEST_SILENCE_S = 3,
    RECENT_TICKS = 5 * TICKS_PER_SECOND,
    FAIR_TRIAL_PACKETS = 20,
    DARK_TICKS = TICKS_PER_MINUTE
};

static bool is_within(const struct occasion *occasion, int64_t tick, int64_t ticks)
{
    return occasion->tick >= 0 && tick - occasion->tick < ticks;
}

/* An empty room is only to be expected outside opening hours. */
static struct sentences *unless_closed(struct health *health, const struct engine *engine)
{
    return engine_desk(engine).is_open ? &health->reasons : &health->notes;
}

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

static bool feeds_itself(const struct announcer *a, const struct show *show, int osc_port)
{
    bool is_ours = a->settings.to.port == osc_port;
    for (size_t i = 0; i < show->sources.count; i++)
        is_ours |= a->settings.to.port == show_source_at(show, i)->port;
    return is_ours && a->settings.format == SEND_TUIO && a->out.lookup.is_known &&
           host_is_loopback(a->out.lookup.address.host);
}

static void assess_links(struct health *health, const struct engine *engine,
                         const struct surroundings *around)
{
    const struct links *links = around->links;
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
        if (datagrams_problem(&a->out))
            say(&health->reasons, "Cannot send to %s:%u: %s.", a->settings.to.host, a->settings.to.port,
                datagrams_problem(&a->out));
        else if (feeds_itself(a, engine_show(engine), around->osc_port))
            say(&health->reasons,
                "A <send> aims TUIO at the daemon's own port %d, so every visitor returns as another. Give "
                "it another port.",
                a->settings.to.port);
}

static void assess_display(struct health *health, const struct engine *engine,
                           const struct renderer *renderer)
{
    const struct renderer_report *report = &renderer->report;
    const char *screen = report->screen[0] ? report->screen : "the stage";
    if (report->wanted[0] && report->place[0])
        say(&health->reasons,
            "The renderer of %s, at %s, is on the wrong display: it is on %s%s, and belongs on %s.", screen,
            host_to_text(renderer->address.host).text, report->connector, report->place, report->wanted);
    else if (report->wanted[0])
        say(unless_closed(health, engine),
            "The renderer of %s, at %s, shows nothing, because its display %s is not connected.", screen,
            host_to_text(renderer->address.host).text, report->wanted);
}

static void assess_abilities(struct health *health, const struct renderer *renderer, unsigned demands)
{
    unsigned lacks = demands & ~renderer->peer.abilities;
    if (lacks && renderer->flow.sent > 0)
        say(&health->reasons,
            "The renderer at %s cannot draw all of this show, because it lacks the ability \"%s\". Update "
            "it.",
            host_to_text(renderer->address.host).text, ability_name(lacks));
}

/* A renderer knows a film or a sound only by its id. */
static struct error with_names(const char *text, const struct assets *assets)
{
    struct error named;
    error_set(&named, "%s", text);
    for (size_t i = 0; i < assets->count; i++) {
        char id[32];
        int length = snprintf(id, sizeof id, " %016" PRIx64, assets->items[i]->image.id);
        const char *at = strstr(text, id);
        if (at)
            error_set(&named, "%.*s %s%s", (int)(at - text), text, assets->items[i]->name, at + length);
    }
    return named;
}

static void assess_drawing(struct health *health, const struct engine *engine,
                           const struct renderer *renderer)
{
    const struct renderer_report *report = &renderer->report;
    struct error who;
    error_set(&who, "The renderer%s%s at %s", *report->screen ? " of " : "", report->screen,
              host_to_text(renderer->address.host).text);
    if (renderer_is_slow(renderer))
        say(unless_closed(health, engine),
            "%s cannot keep its frame rate: it draws %.0f frames a second of %.0f, on the %s back end. Give "
            "it fewer objects, lighter shaders, a smaller picture or a GPU.",
            who.text, (double)report->frames_per_s, (double)report->due_per_s, report->backend);
    for (const struct remark *remark = renderer->remarks; remark < renderer->remarks + MAX_REMARKS; remark++)
        if (remark->text[0])
            say(remark->is_fault ? &health->reasons : &health->notes, "%s says: %s", who.text,
                with_names(remark->text, &engine_show(engine)->assets).text);
}

/* A display's number can come to mean another display, when one is missing as the desktop starts. */
static void assess_sharing(struct health *health, const struct renderer *renderer)
{
    const struct renderer_report *ours = &renderer->report;
    for (const struct renderer *other = TAILQ_NEXT(renderer, link); other; other = TAILQ_NEXT(other, link))
        if (ours->place[0] && ours->is_fullscreen && other->report.is_fullscreen &&
            strcmp(ours->place, other->report.place) == 0 &&
            strcmp(ours->connector, other->report.connector) == 0 &&
            strcmp(ours->screen, other->report.screen) != 0 &&
            host_equal(renderer->address.host, other->address.host))
            say(&health->reasons,
                "The screens %s and %s both fill the display %s%s at %s, so one hides the other. Give each "
                "its display by connector or place, which 'scoot-render --displays' lists.",
                ours->screen, other->report.screen, ours->connector, ours->place,
                host_to_text(renderer->address.host).text);
}

static void assess_screens(struct health *health, const struct engine *engine, const struct renderers *all)
{
    const struct show *show = engine_show(engine);
    bool is_shown[MAX_SCREENS + 1] = {0};
    bool any_is_named = false;
    const struct frame frame = engine_frame(engine);
    unsigned demands = frame_demands(&frame);
    for (const struct renderer *renderer = TAILQ_FIRST(&all->list); renderer;
         renderer = TAILQ_NEXT(renderer, link)) {
        size_t i = 0;
        while (i < show->screens.count && strcmp(show->frame_screens[i].name, renderer->report.screen) != 0)
            i++;
        assess_display(health, engine, renderer);
        assess_sharing(health, renderer);
        assess_abilities(health, renderer, demands);
        assess_drawing(health, engine, renderer);
        is_shown[i] = true;
        any_is_named |= i < show->screens.count;
        if (i == show->screens.count && renderer->report.screen[0])
            say(&health->reasons, "The renderer at %s is black, because the show has no <screen> named %s.",
                host_to_text(renderer->address.host).text, renderer->report.screen);
    }
    for (size_t i = 0; i < show->screens.count; i++)
        if (!is_shown[i])
            say(any_is_named ? &health->reasons : &health->notes,
                "No renderer shows the screen %s; 'scoot-render --screen %s' would.",
                show->frame_screens[i].name, show->frame_screens[i].name);
}

/* A daemon that somebody is trying out by hand, or that only sends events, needs no picture. */
static void assess_darkness(struct health *health, const struct engine *engine,
                            const struct surroundings *around)
{
    const struct show *show = engine_show(engine);
    bool needs_picture = show->screens.count > 0 || (around->is_supervised && show->sends.count == 0);
    if (around->renderers->one_is_missing)
        say(&health->reasons, "The renderer has gone without quitting, and nothing is on screen.");
    else if (needs_picture && engine_now(engine) - around->renderers->last_watched_tick > DARK_TICKS)
        say(unless_closed(health, engine),
            "No renderer is connected, and nothing has been on screen for over a minute. Is the display on?");
    else
        say(&health->notes, "No renderer is connected.");
}

static void assess_stage(struct health *health, const struct engine *engine)
{
    struct desk desk = engine_desk(engine);
    if (desk.is_blacked_out)
        say(&health->notes, "The stage is blacked out; 'scoot set blackout off' ends that.");
    if (desk.aids.shows_test_card)
        say(&health->notes, "The test card is showing; 'scoot set testcard off' ends that.");
    if (desk.aids.shows_target)
        say(&health->notes, "The calibration target is showing; 'scoot set target off' ends that.");
    size_t count;
    const char *address = engine_foreign_value(engine, &count);
    if (address)
        say(&health->notes, "A live value overrules the show at %s%s; 'scoot set live%s' releases it.",
            address, count > 1 ? ", and others elsewhere" : "", address + strlen(PATH_ROOT));
    if (!desk.is_open)
        say(&health->notes, "The stage is black, because this is outside the show's opening hours.");
    else if (desk.is_idle)
        say(&health->notes, "The room is empty, so the show is idling.");
}

static void assess_recording(struct health *health, const struct recorder_status *recording)
{
    if (recording->was_deleted)
        say(&health->reasons,
            "The recording was deleted or moved, whole or in part, while it was being written. It goes on in "
            "%s.",
            recording->folder);
    if (recording->problem.text[0])
        say(&health->reasons, "The show goes on, but is not being recorded: %s.", recording->problem.text);
    if (recording->lacks_room_for_assets)
        say(&health->reasons,
            "The show's images do not all fit in its recording; <record assets> allows more.");
}

static void assess_files(struct health *health, const struct keeper_status *keeping)
{
    if (keeping->reload_problem.text[0])
        say(&health->reasons, "The edited show was refused, and the last good one goes on: %s.",
            keeping->reload_problem.text);
    if (keeping->spare_problem.text[0])
        say(&health->notes,
            "The show has no spare copy, so it would not start again if a file of it were damaged: %s.",
            keeping->spare_problem.text);
    if (keeping->remark.text[0])
        say(&health->notes, "%s", keeping->remark.text);
}

/* A folder's files come and go. Words that are set wrongly stay so. */
static void assess_assets(struct health *health, const struct assets *assets)
{
    for (size_t i = 0; i < assets->count; i++)
        if (assets_has_new_caveat(assets, i))
            say(asset_is_list(assets->items[i]) ? &health->notes : &health->reasons, "%s",
                assets->items[i]->caveat.text);
}

void health_assess(struct health *health, const struct engine *engine,
                   const struct surroundings *surroundings)
{
    health->reasons.count = health->notes.count = 0;
    if (surroundings->is_dropping_ticks)
        say(&health->reasons,
            "The daemon fell behind and dropped ticks: the machine is busy, or the scene too large.");
    if (surroundings->renderers->count == 0)
        assess_darkness(health, engine, surroundings);
    if (surroundings->absent_host.is_set)
        say(&health->reasons,
            "The daemon listens on %s, which is not an address of this machine now. Check the cable and the "
            "network's settings.",
            host_to_text(surroundings->absent_host.host).text);
    assess_recording(health, &surroundings->recording);
    assess_files(health, &surroundings->keeping);
    assess_assets(health, &engine_show(engine)->assets);
    if (surroundings->memo_problem.text[0])
        say(&health->notes, "A crash would lose the blackout, the held scene and unsaved changes: %s.",
            surroundings->memo_problem.text);
    if (surroundings->ledger_problem.text[0])
        say(&health->notes, "The ledger of visits is not being kept: %s.", surroundings->ledger_problem.text);
    if (surroundings->ledger_damage.text[0])
        say(&health->notes, "In the ledger of visits, %s.", surroundings->ledger_damage.text);
    assess_stage(health, engine);
    health_assess_equipment(health, engine, surroundings);
    assess_screens(health, engine, surroundings->renderers);
    if (surroundings->links)
        assess_links(health, engine, surroundings);
    assess_packets(health, engine, surroundings);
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
