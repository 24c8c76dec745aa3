#include "server/daemon/health_parts.h"

#include <string.h>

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
        health_assess_darkness(health, engine, surroundings);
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
    health_assess_screens(health, engine, surroundings->renderers);
    if (surroundings->links)
        assess_links(health, engine, surroundings);
    health_assess_tracking(health, engine, surroundings);
}
