#include "server/logic/performer.h"

#include "proto/base/text.h"

#include <stdio.h>
#include <string.h>

/* A sound is listed in the frames for a while, in case a renderer skips some. */
enum { CUE_TICKS = TICKS_PER_SECOND / 4, PERFORMER_VERSION = 1 };

void performer_begin(struct performer *p, int64_t tick)
{
    p->tick = tick;
    p->deed_count = 0;
    arena_free(&p->arena);
    size_t old = 0;
    while (old < p->cue_count && tick - p->cues[old].tick > CUE_TICKS)
        old++;
    p->cue_count -= old;
    memmove(p->cues, p->cues + old, p->cue_count * sizeof *p->cues);
    p->scene_ticks -= p->scene_ticks > 0;
    p->scene_chain = p->scene_ticks > 0 ? p->scene_chain : 0;
}

void performer_pull_trigger(struct performer *p, const char *name, int chain)
{
    for (size_t i = 0; i < p->trigger_count; i++)
        if (strcmp(p->triggers[i].name, name) == 0)
            return;
    if (p->trigger_count == MAX_WAITING_TRIGGERS) {
        error_set(&p->runaway.detail,
                  "the trigger %s was held back: one tick had more triggers than the limit of %d", name,
                  MAX_WAITING_TRIGGERS);
        p->runaway.tick = p->tick;
        return;
    }
    struct waiting_trigger *trigger = &p->triggers[p->trigger_count++];
    *trigger = (struct waiting_trigger){.chain = chain};
    text_copy(trigger->name, sizeof trigger->name, name);
}

static bool moves_a_zone(const struct action *action)
{
    return action_kind(action) == ACTION_SET && strstr(action->subject, "zones/");
}

static void set(struct performer *p, const struct action *action, struct cause cause, const char *who)
{
    struct buffer addresses = {0};
    struct error error;
    action_list_addresses(action, p->world->show, &addresses);
    for (struct reader in = reader_over(addresses.data, addresses.size); in.left > 0;) {
        struct live_order order = {(char *)reader_text(&in), (char *)action->value,
                                   seconds_to_ticks(action->seconds), .is_the_shows = true};
        if (live_obey(p->live, &order, &error))
            continue;
        error_set(&p->runaway.detail, "%s could not set %s: %s", who, order.address, error.text);
        p->runaway.tick = p->tick;
    }
    buffer_free(&addresses);
    if (moves_a_zone(action))
        p->zone_chain = cause.chain + 1;
}

static void add(struct performer *p, const struct action *action)
{
    char address[2 * MAX_PATH_PART];
    const struct show_variable *variable = variable_find(p->world->show->variables, action->subject, NULL);
    snprintf(address, sizeof address, VARIABLE_ADDRESS, action->subject);
    struct sum sum = variable_sum(variable->value, action->value);
    live_obey(p->live, &(struct live_order){address, sum.text, .is_the_shows = true}, NULL);
}

/* Of very many at once, the latest are heard. */
static void sound(struct performer *p, const struct action *action, struct cause cause)
{
    if (p->cue_count == COUNT_OF(p->cues))
        memmove(p->cues, p->cues + 1, --p->cue_count * sizeof *p->cues);
    p->cues[p->cue_count++] = (struct cue){action->sound->image.id, p->tick, (uint32_t)p->deed_count,
                                           action->volume * cause.gain, cause.pan};
}

static void move_on(struct performer *p, const struct action *action, struct cause cause)
{
    size_t scene = 0;
    if (action->scene)
        show_find_scene(p->world->show, action->scene, &scene, NULL);
    director_cue(&p->world->staging.director, action->scene ? (int)scene : NEXT_SCENE, cause.is_wanted);
    p->scene_chain = cause.chain + 1;
    p->scene_ticks = TICKS_PER_SECOND / 2;
}

static bool is_within_bounds(struct performer *p, const struct action *action, struct cause cause,
                             const char *who)
{
    enum action_kind kind = action_kind(action);
    bool brings_event =
        kind == ACTION_NEXT || kind == ACTION_GO || kind == ACTION_TRIGGER || moves_a_zone(action);
    if (p->deed_count == MAX_DEEDS_PER_TICK)
        error_set(&p->runaway.detail,
                  "%s was held back, because one tick had more actions than the limit of %d", who,
                  MAX_DEEDS_PER_TICK);
    else if (brings_event && cause.chain >= MAX_CHAIN)
        error_set(&p->runaway.detail,
                  "%s was stopped, because rules had set each other off %d times in a row. Break the circle, "
                  "or put a <wait> in it",
                  who, MAX_CHAIN);
    else
        return true;
    p->runaway.tick = p->tick;
    return false;
}

void performer_do(struct performer *p, const struct action *action, struct cause cause, const char *who)
{
    enum action_kind kind = action_kind(action);
    if (!is_within_bounds(p, action, cause, who))
        return;
    struct buffer what = {0};
    struct buffer packet = {0};
    action_format(action, &what);
    if (kind == ACTION_SET)
        set(p, action, cause, who);
    else if (kind == ACTION_ADD)
        add(p, action);
    else if (kind == ACTION_SOUND)
        sound(p, action, cause);
    else if (kind == ACTION_OSC)
        action_write_osc(action, p->world->show, &packet, &(struct error){""});
    else if (kind == ACTION_NEXT || kind == ACTION_GO)
        move_on(p, action, cause);
    else if (kind == ACTION_RESET)
        world_reset(p->world, action);
    else if (kind == ACTION_TRIGGER)
        performer_pull_trigger(p, action->subject, cause.chain + 1);
    p->deeds[p->deed_count++] =
        (struct deed){arena_text(&p->arena, who), arena_adopt(&p->arena, buffer_text(&what)),
                      arena_adopt(&p->arena, packet.data), packet.size};
}

#define S struct waiting_trigger
static const struct layout TRIGGER_LAYOUT = LAYOUT(S, FIELD(S, name), FIELD(S, chain));
#undef S

static bool archive_performer(void *owner, struct archive *archive)
{
    struct performer *p = owner;
    p->trigger_count = archive_index(archive, p->trigger_count, MAX_WAITING_TRIGGERS + 1);
    archive_records(archive, &TRIGGER_LAYOUT, p->triggers, p->trigger_count);
    archive_value(archive, p->scene_chain);
    archive_ticks(archive, p->scene_ticks);
    archive_value(archive, p->zone_chain);
    return true;
}

void performer_snapshot(struct performer *p, struct snapshot *snapshot)
{
    snapshot_section(snapshot, "performer", PERFORMER_VERSION, archive_performer, p);
}

void performer_free(struct performer *p)
{
    arena_free(&p->arena);
}
