#include "server/logic/rules.h"

#include <string.h>

enum { RULES_VERSION = 1 };

void rules_follow(struct rules *rules, const struct show *show)
{
    struct rules before = *rules;
    rules->count = show->rules.count;
    for (size_t i = 0; i < rules->count; i++) {
        rules->runs[i] = (struct rule_run){show_rule_at(show, i)->key};
        for (size_t j = 0; j < before.count; j++)
            if (before.runs[j].key == rules->runs[i].key)
                rules->runs[i] = before.runs[j];
    }
}

static int64_t whole_ticks(float seconds)
{
    return seconds_to_ticks(greater(seconds, TICK_S));
}

/* Up to a wait, which also shows that a chain of events is meant to go round. */
static void go_on(struct rule_run *run, const struct show_rule *rule, struct performer *performer)
{
    struct error who;
    error_set(&who, "the rule on line %d (%s)", rule->element.line, rule_label(rule).text);
    for (run->wait_ticks = 0; run->next < rule->actions.count && run->wait_ticks == 0;) {
        const struct action *action = (const struct action *)rule->actions.items[run->next++];
        performer_do(performer, action, run->cause, who.text);
        if (action_kind(action) == ACTION_WAIT) {
            run->wait_ticks = whole_ticks(action->seconds);
            run->cause.chain = 0;
        }
    }
}

static void set_off(struct rule_run *run, const struct show_rule *rule, const struct event *event,
                    struct performer *performer)
{
    if (run->wait_ticks > 0 && !rule->restarts)
        return;
    run->next = 0;
    run->cause = cause_of(event, performer->world->show);
    run->times++;
    run->last_tick = performer->tick;
    go_on(run, rule, performer);
}

static bool is_in_its_scene(const struct show_rule *rule, const struct world *world)
{
    return !rule->scene || strcmp(rule->scene, world_scene(world)->settings->name) == 0;
}

static void tell(struct rules *rules, const struct event *event, struct performer *performer)
{
    const struct world *world = performer->world;
    for (size_t i = 0; i < rules->count; i++) {
        const struct show_rule *rule = show_rule_at(world->show, i);
        if (rule_matches(rule, world->show, event) && is_in_its_scene(rule, world))
            set_off(&rules->runs[i], rule, event, performer);
    }
}

static void keep_time(struct rule_run *run, const struct show_rule *rule, struct performer *performer)
{
    if (run->wait_ticks > 0 && --run->wait_ticks == 0)
        go_on(run, rule, performer);
    if (rule->event != EVENT_EVERY)
        return;
    bool counts = performer->world->staging.direction.is_open && is_in_its_scene(rule, performer->world);
    run->every_ticks = counts ? run->every_ticks + 1 : 0;
    if (run->every_ticks >= whole_ticks(rule->every_s)) {
        run->every_ticks = 0;
        set_off(run, rule, &(struct event){EVENT_EVERY}, performer);
    }
}

void rules_step(struct rules *rules, struct event_list events, struct performer *performer)
{
    bool is_open = performer->world->staging.direction.is_open;
    for (size_t i = 0; i < rules->count; i++)
        keep_time(&rules->runs[i], show_rule_at(performer->world->show, i), performer);
    for (const struct event *event = events.items; event < events.items + events.count; event++) {
        if (event_is_heard(event->kind, is_open))
            tell(rules, event, performer);
        rules->owes_scene = event->kind == EVENT_SCENE ? !is_open : rules->owes_scene;
    }
    if (is_open && rules->owes_scene)
        tell(rules, &(struct event){EVENT_SCENE}, performer);
    rules->owes_scene &= !is_open;
}

uint64_t rules_hash(const struct rules *rules, uint64_t hash)
{
    for (const struct rule_run *run = rules->runs; run < rules->runs + rules->count; run++)
        hash = hash_u64(hash_u64(hash_u64(hash, run->next), (uint64_t)run->wait_ticks),
                        (uint64_t)run->every_ticks);
    return hash;
}

#define S struct rule_run
static const struct layout RUN_LAYOUT =
    PART_LAYOUT(S, FIELD(S, next), TICKS_FIELD(S, wait_ticks), TICKS_FIELD(S, every_ticks),
                FIELD(S, cause.pan), FIELD(S, cause.gain), FIELD(S, cause.chain), FIELD(S, cause.is_wanted));
#undef S

static bool archive_rules(void *owner, struct archive *archive)
{
    struct rules *rules = owner;
    archive_value(archive, rules->owes_scene);
    for (struct rule_run *run = rules->runs; run < rules->runs + rules->count; run++) {
        archive_records(archive, &RUN_LAYOUT, run, 1);
        archive->in.failed |= !(fabsf(run->cause.pan) <= 1 && run->cause.gain >= 0 && run->cause.gain <= 1);
    }
    return true;
}

void rules_snapshot(struct rules *rules, struct snapshot *snapshot)
{
    snapshot_section(snapshot, "rules", RULES_VERSION, archive_rules, rules);
}
