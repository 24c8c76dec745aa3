/* The part of health that is about rules, scripts, sensors, sound, lights and projectors. */
#include "server/daemon/health_parts.h"

#include <inttypes.h>

enum { RUNAWAY_TOLD_TICKS = 10 * TICKS_PER_MINUTE, SWITCHING_S = 300, UNHEARD_TICKS = 5 * TICKS_PER_SECOND };

static void assess_projector(struct health *health, const struct projector_view *projector)
{
    const struct pjlink_state *state = &projector->state;
    /* Some turn their network off in standby. */
    if (state->problem.text[0])
        say(projector->wants_on || state->is_locked_out ? &health->reasons : &health->notes,
            "The projector %s cannot be controlled: %s.", projector->name, state->problem.text);
    else if (projector->unmet_s > SWITCHING_S)
        say(&health->reasons,
            "The projector %s has been told to switch %s for %" PRId64 " minutes, and is still %s.",
            projector->name, projector->wants_on ? "on" : "off", projector->unmet_s / 60,
            PJLINK_POWER_NAMES[state->power]);
    for (size_t i = 0; i < PJLINK_PARTS; i++)
        if (state->troubles[i])
            say(&health->reasons, "The projector %s reports %s: %s.", projector->name,
                state->troubles[i] == 1 ? "a warning" : "an error", PJLINK_PART_NAMES[i]);
}

static void say_lamp_hours(struct health *health, const struct projectors *all)
{
    struct buffer hours = {0};
    for (size_t i = 0; i < all->count; i++) {
        struct projector_view projector = projectors_view(all, i);
        for (size_t lamp = 0; lamp < projector.state.lamp_count; lamp++)
            buffer_printf(&hours, "%s%s %d", hours.size ? ", " : "", projector.name,
                          projector.state.lamp_hours[lamp]);
    }
    if (hours.size > 0)
        say(&health->notes, "The projectors' lamp hours: %s.", buffer_text(&hours));
    buffer_free(&hours);
}

static void assess_sound(struct health *health, const struct show *show, const struct renderers *renderers)
{
    if (show->sound_count == 0 || renderers->count == 0 ||
        renderers->tick - renderers->last_heard_tick < UNHEARD_TICKS)
        return;
    if (show->audio.screen)
        say(&health->reasons, "Nothing plays the sound, because no renderer of the screen %s offers to.",
            show->audio.screen);
    else
        say(&health->reasons, "Nothing plays the sound: each renderer is mute, or too old.");
}

static void assess_scripts(struct health *health, const struct engine *engine)
{
    struct script_view script;
    for (size_t i = 0; engine_script(engine, i, &script); i++)
        if (script.stops > 0)
            say(&health->reasons, "The script %s in the scene %s %s: %s.", script.name, script.scene,
                script.is_stopped ? "has stopped, and will be started afresh"
                                  : "was started afresh after an error",
                script.problem);
}

void health_assess_equipment(struct health *health, const struct engine *engine,
                             const struct surroundings *around)
{
    const struct show *show = engine_show(engine);
    const struct occasion *runaway = engine_runaway(engine);
    if (is_within(runaway, engine_now(engine), RUNAWAY_TOLD_TICKS))
        say(&health->reasons, "An action of %s.", runaway->detail.text);
    assess_scripts(health, engine);
    for (size_t i = 0; around->sensors && i < around->sensors->count; i++)
        if (around->sensors->posts[i]->problem.text[0])
            say(&health->reasons, "The sensor %s sees nobody: %s.", around->sensors->posts[i]->name.text,
                around->sensors->posts[i]->problem.text);
    assess_sound(health, show, around->renderers);
    if (around->spares_equipment && show->lights.count + show->projectors.count > 0)
        say(&health->notes, "Lights and projectors are left alone, because of --no-equipment or made-up "
                            "visitors; 'scoot run --equipment' works them.");
    for (const struct universe *u = around->lights ? around->lights->first : NULL; u; u = u->next)
        if (datagrams_problem(&u->out))
            say(&health->reasons, "Cannot send to the lights at %s: %s.", u->route.to.host,
                datagrams_problem(&u->out));
    for (size_t i = 0; around->projectors && i < around->projectors->count; i++) {
        struct projector_view projector = projectors_view(around->projectors, i);
        assess_projector(health, &projector);
    }
    if (around->projectors)
        say_lamp_hours(health, around->projectors);
}
