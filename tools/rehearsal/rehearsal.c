#include "tools/rehearsal/rehearsal.h"

#include "proto/os/clock.h"
#include "server/driver/wall_clock.h"
#include "server/record/shelf.h"
#include "server/show/trigger.h"
#include "server/world/layer.h"

#include <stdlib.h>
#include <string.h>

enum {
    TICKS_PER_FRAME = 2, /* the trackers run at 30 Hz */
    JOURNAL_TICKS = 5 * TICKS_PER_MINUTE,
    ACTS_PER_RELOAD = 3,
};

static struct wall_time time_of(const struct rehearsal *r)
{
    return (struct wall_time){calendar_seconds(r->start_minute) * US_PER_SECOND +
                              tick_to_us(engine_now(r->engine))};
}

static void give(struct rehearsal *r, struct input input)
{
    struct fault fault;
    journal_write_input(&r->journal, engine_now(r->engine), &input);
    engine_input(r->engine, &input, &fault);
}

static const struct show_source *source_of(const struct stand_in *stand_in)
{
    const struct show *show = engine_show(stand_in->rehearsal->engine);
    return stand_in->source ? show_source_at(show, stand_in->source - 1) : &show->default_source;
}

static void on_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    const struct stand_in *stand_in = context;
    give(stand_in->rehearsal, (struct input){INPUT_PACKET, .packet = {format, stand_in->address, data, size,
                                                                      source_of(stand_in)->inlet}});
}

/* A source that does not name its dialect is tried in each. */
static const char *voice_for(struct rehearsal *r, const struct show_source *source)
{
    static const char *const any[] = {"tuio",    "tuio2",    "osc",       "xml",  "flosc",
                                      "eyesweb", "augmenta", "augmenta2", "tsps", "openptrack"};
    static const char *const named[DIALECT_COUNT] = {
        [DIALECT_SLOTS] = "eyesweb",      [DIALECT_TUIO1] = "tuio", [DIALECT_TUIO2] = "tuio2",
        [DIALECT_AUGMENTA] = "augmenta2", [DIALECT_TSPS] = "tsps",  [DIALECT_OPENPTRACK] = "openptrack",
        [DIALECT_POSE] = "pose"};
    if (source_sensor(source))
        return source->camera ? "outline" : "tuio2";
    if (source->maps.count > 0)
        return source->connect.port ? "flosc" : "osc";
    const char *name =
        named[source->dialect] ? named[source->dialect] : any[random_below(&r->random, COUNT_OF(any))];
    /* Without its lists TUIO lets nobody go, and nor does EyesWeb without the repeat rule. */
    if (!source->obeys_rolls && source->dialect == DIALECT_ANY)
        return "openptrack";
    return source->repeats == VALUE_OFF && strcmp(name, "eyesweb") == 0 ? "osc" : name;
}

static void recast(struct rehearsal *r, struct stand_in *stand_in, bool has_faults)
{
    struct error error;
    const struct show_source *source = source_of(stand_in);
    voice_free(&stand_in->voice);
    voice_init(&stand_in->voice, voice_for(r, source), on_packet, stand_in, &error);
    voice_adopt_units(&stand_in->voice, engine_show(r->engine), source);
    stand_in->address = (struct address){
        source->from.is_set ? source->from.host
                            : host_from_ipv4((uint8_t[]){192, 0, 2, (uint8_t)stand_in->source}),
        (uint16_t)(1024 + r->acts % 60000)};
    if (has_faults)
        faults_choose(&stand_in->voice.faults, "all", random_next(&r->random), &error);
}

/* How long the slowest source may take to let go of somebody. -1 if one never does by silence alone. */
static int64_t longest_goodbye(const struct show *show)
{
    float longest_s = 5;
    for (size_t i = 0; i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        if (source->timeout_s == VALUE_OFF)
            return -1;
        longest_s =
            greater(longest_s, greater(source->timeout_s, 5) + source->coast_s + (float)source->repeats / 30);
    }
    return seconds_to_ticks(longest_s + 5);
}

static void reload(struct rehearsal *r)
{
    const struct show *show = engine_show(r->engine);
    const struct show_origin same = {"the show", show->xml.data, show->xml.size, .inherited = &show->assets};
    struct error error;
    give(r, (struct input){INPUT_SHOW, .show = show_read(&same, LAYER_SCHEMAS, &error)});
    r->reloads++;
}

/* Visits and empty spells take turns. The first of each kind are short, so that a short rehearsal has them
 * too. */
static void begin_act(struct rehearsal *r)
{
    const struct show *show = engine_show(r->engine);
    bool was_visit = r->crowd != NULL;
    if (was_visit)
        r->crowd->destroy(r->crowd);
    r->crowd = NULL;
    r->act_began = engine_now(r->engine);
    float longest_s = lesser(20 * (float)++r->acts, 300);
    int64_t ticks = seconds_to_ticks(random_between(&r->random, longest_s / 4, longest_s));

    if (was_visit || !show_is_open(show, engine_desk(r->engine).local_minute)) {
        r->trackers_are_dead = random_chance(&r->random, 0.5f);
        ticks += longest_goodbye(show) + 1;
    } else {
        /* Mostly a few people; now and then more than there are nodes. */
        struct error error;
        int people = r->acts % 16 == 1 ? show->nodes.max + 10 : 1 + (int)random_below(&r->random, 6);
        r->crowd = feed_from_pattern("walk", people, random_next(&r->random),
                                     rect_at(show_stage_rect(show), 1, 1), &error);
        r->trackers_are_dead = false;
        for (size_t i = 0; i < r->stand_in_count; i++)
            recast(r, &r->stand_ins[i], r->acts % 6 != 3);
    }
    r->act_ends = r->act_began + ticks;
}

/* Each in turn, as an attendant might. */
static void pull_a_trigger(struct rehearsal *r)
{
    struct buffer names = show_triggers(engine_show(r->engine));
    if (names.size == 0)
        return;
    const char *name = (const char *)names.data + r->next_trigger % names.size;
    r->next_trigger += strlen(name) + 1;
    struct buffer packet = trigger_packet(name);
    give(r, (struct input){INPUT_CONTROL, .packet = {PACKET_OSC, {HOST_LOOPBACK}, packet.data, packet.size}});
    buffer_free(&names);
    buffer_free(&packet);
}

static void end_act(struct rehearsal *r)
{
    /* A show that turns the time-out off has asked for nodes that stay, so those are no failure. */
    bool lets_go = longest_goodbye(engine_show(r->engine)) >= 0;
    if (!r->crowd && r->acts > 0 && (lets_go || engine_census(r->engine).visible == 0))
        checks_at_rest(r);
    if (r->acts % ACTS_PER_RELOAD == 1)
        reload(r);
    pull_a_trigger(r);
}

static void speak(struct rehearsal *r)
{
    r->positions.count = 0;
    if (r->crowd)
        r->crowd->look(r->crowd, (double)(engine_now(r->engine) - r->act_began) / TICKS_PER_SECOND,
                       &r->positions);
    for (struct stand_in *stand_in = r->stand_ins; stand_in < r->stand_ins + r->stand_in_count; stand_in++) {
        stand_in->voice.mapped = source_of(stand_in)->maps.count > 0 ? source_of(stand_in) : NULL;
        if (r->crowd)
            voice_say(&stand_in->voice, &r->positions);
        else
            voice_farewell(&stand_in->voice);
    }
}

static void restart_journal(struct rehearsal *r)
{
    r->journal.records.size = 0;
    journal_write_time(&r->journal, engine_now(r->engine), time_of(r));
    journal_write_head(&r->journal, engine_now(r->engine), (struct segment_head){ENGINE_REVISION, 1});
    journal_write_state(&r->journal, r->engine);
    r->journal_head_size = r->journal.records.size;
}

int rehearsal_first_opening(const struct show *show, int now)
{
    enum { FRIDAY_NOON = 4 * MINUTES_PER_DAY + 12 * 60, YEAR = 366 * MINUTES_PER_DAY };
    int friday = now + (FRIDAY_NOON - now % MINUTES_PER_WEEK + MINUTES_PER_WEEK) % MINUTES_PER_WEEK;
    for (int minute = friday; minute < friday + YEAR; minute++)
        if (show_is_open(show, minute))
            return minute;
    return friday;
}

void rehearsal_init(struct rehearsal *r, struct show *show, enum simd simd, uint64_t seed, int start_minute)
{
    struct error error;
    *r = (struct rehearsal){
        engine_create(show, (struct engine_config){simd, .watch = {clock_thread_us, LENIENCY_OFFLINE}},
                      &error),
        engine_tick,
        {seed},
        start_minute,
        .failed = CHECK_COUNT};
    r->stand_in_count = show->sources.count ? show->sources.count : 1;
    for (size_t i = 0; i < r->stand_in_count; i++) {
        r->stand_ins[i] = (struct stand_in){r, .source = show->sources.count ? i + 1 : 0};
        recast(r, &r->stand_ins[i], false);
    }
}

void rehearsal_free(struct rehearsal *r)
{
    for (size_t i = 0; i < r->stand_in_count; i++)
        voice_free(&r->stand_ins[i].voice);
    if (r->crowd)
        r->crowd->destroy(r->crowd);
    engine_destroy(r->engine);
    free(r->positions.items);
    journal_free(&r->journal);
}

bool rehearsal_step(struct rehearsal *r)
{
    struct engine *engine = r->engine;
    if (engine_now(engine) % JOURNAL_TICKS == 0)
        restart_journal(r);
    if (engine_now(engine) % TICKS_PER_MINUTE == 0)
        give(r, (struct input){INPUT_CLOCK, .local_minute = clock_minute_after(
                                                r->start_minute, engine_now(engine) / TICKS_PER_MINUTE)});
    if (engine_now(engine) >= r->act_ends) {
        end_act(r);
        begin_act(r);
    }
    if (engine_now(engine) % TICKS_PER_FRAME == 0 && !r->trackers_are_dead)
        speak(r);
    r->tick(engine);
    journal_write_stops(&r->journal, engine);
    r->open_ticks += engine_desk(engine).is_open;
    checks_after_tick(r);
    if (engine_now(engine) % (5L * TICKS_PER_SECOND) == 0 || r->failed != CHECK_COUNT)
        journal_write_hash(&r->journal, engine);
    return r->failed == CHECK_COUNT;
}

bool rehearsal_save(struct rehearsal *r, const char *folder, struct error *error)
{
    struct shelf shelf = shelf_make(folder, UINT64_MAX, UINT64_MAX);
    const struct buffer *all = &r->journal.records;
    struct journal head = {{all->data, r->journal_head_size}, r->journal.assets};
    struct journal rest = {{all->data + r->journal_head_size, all->size - r->journal_head_size}};
    bool ok = shelf_begin(&shelf, time_of(r).utc_us / US_PER_SECOND, error) &&
              shelf_append(&shelf, &head, error) && shelf_append(&shelf, &rest, error);
    shelf_free(&shelf);
    return ok;
}
