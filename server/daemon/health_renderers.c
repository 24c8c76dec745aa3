/* What health says of renderers. */
#include "server/daemon/health_parts.h"

#include <inttypes.h>
#include <string.h>

enum { DARK_TICKS = TICKS_PER_MINUTE };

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

void health_assess_screens(struct health *health, const struct engine *engine, const struct renderers *all)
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
void health_assess_darkness(struct health *health, const struct engine *engine,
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
