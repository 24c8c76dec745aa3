/* The artist's own behaviour. This file starts and stops it; script/ is what it runs in. */
#include "server/world/script/script.h"
#include "proto/base/text.h"
#include "server/show/reading.h"
#include "server/show/trigger.h"
#include "server/world/script/freezer.h"
#include "server/world/script/view.h"

#include <string.h>

enum {
    FIRST_WAIT_TICKS = TICKS_PER_SECOND,
    MOST_DOUBLINGS = 9,
    FORGIVEN_TICKS = 20 * TICKS_PER_MINUTE,
    /* Like fuel, its time is so much for each tick, and can be saved up. */
    US_PER_TICK = 14000,
    MOST_US = 250000,
    US_TO_START = 2000000,
    OFFLINE_PATIENCE = 50,
};

struct life {
    struct script script;
    int64_t ticks; /* on stage */
    int64_t resume_tick;
    uint32_t stops; /* in a row */
    struct error problem;
    struct error doom; /* a stop that a recording has announced for the coming tick */

    bool stop_is_news, stop_is_foreign;
    int64_t spare_us;
    float tick_us;
};

#define S struct script_settings
static const struct param PARAMS[] = {
    LAYER_PLACE_PARAMS(S),
    LAYER_BLEND_PARAMS(S, "normal"),
    PARAM_TEXT(S, path, "file", PARAM_REQUIRED, "Its Lua file.", FIXED, .max = LONG_TEXT_BYTES),
    {0},
};
#undef S

static const struct script_settings *twin_in(const struct show *before, uint64_t made_from)
{
    for (size_t i = 0; before && i < before->scenes.count; i++)
        for (size_t j = 0; j < show_scene_at(before, i)->layers.count; j++)
            if (show_layer_at(show_scene_at(before, i), j)->made_from == made_from)
                return (const struct script_settings *)show_layer_at(show_scene_at(before, i), j);
    return NULL;
}

/* An edit reads the show again on the tick, and must not have to run anything. */
static bool declare(struct script_settings *s, struct show *show, struct error *error)
{
    const struct script_settings *twin = twin_in(show->before, s->layer.made_from);
    if (!twin)
        return script_declare(s, show, error);
    s->declared = twin->declared;
    for (struct param *param = s->declared.params; param < s->declared.params + s->declared.param_count;
         param++) {
        param->name = arena_text(&show->arena, param->name);
        param->fallback = arena_text(&show->arena, param->fallback);
        param->help = arena_text(&show->arena, param->help);
    }
    for (size_t i = 0; i < s->declared.trigger_count; i++)
        s->declared.triggers[i] = arena_text(&show->arena, s->declared.triggers[i]);
    return true;
}

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct script_settings *s = (struct script_settings *)element;
    if (!show_layer_finish(&s->layer, show, 0, error) || !program_read(&s->program, s->path, show, error))
        return false;
    const uint64_t stage[] = {(uint64_t)show->stage.width_px, (uint64_t)show->stage.height_px,
                              hash_bytes(0, &s->layer.region, sizeof s->layer.region)};
    s->layer.made_from = hash_bytes(s->program.hash, stage, sizeof stage);
    s->layer.weight = SLATE_BATCHES / LAYER_MAX_BATCHES;
    s->layer.resets_its_scene = s->program.may_reset;
    if (!declare(s, show, error))
        return false;
    show->script_count++;
    for (size_t i = 0; i < s->declared.trigger_count; i++)
        show_declare_trigger(show, s->declared.triggers[i]);
    schema_extend(element, sizeof(struct layer_type), s->declared.params, s->declared.param_count,
                  &show->arena);
    /* If it failed before it had declared them all, that is its own trouble and not the show's. */
    return reading_take_extras(element, s->declared.param_count, (struct param_store){&show->arena},
                               s->declared.failure.text[0], error) ||
           error_prefix(error, "%s: ", s->path);
}

static void destroy(struct layer *layer)
{
    script_free(&((struct life *)layer->state)->script);
}

static void create(struct layer *layer)
{
    struct life *life = layer->state = layer_array(layer, 1, struct life);
    life->script.seed = random_next(&layer->random);
    layer->destroy = destroy;
    layer->captions = life->script.slate.captions;
    layer->caption_count = SLATE_BATCHES;
}

static void dress(struct layer *layer)
{
    const struct script_settings *s = layer_settings(layer);
    slate_dress(&((struct life *)layer->state)->script.slate, layer, s->program.files);
}

/* Nothing of that tick remains, so it is all the same how far it got. */
static void stop(struct life *life, const struct script_settings *s, const struct error *cause,
                 bool is_foreign)
{
    struct script *script = &life->script;
    life->problem = *cause;
    text_make_printable(life->problem.text);
    if (!strstr(cause->text, ": "))
        error_prefix(&life->problem, "%s: ", s->path);
    life->stop_is_news = true;
    life->stop_is_foreign = is_foreign;
    life->resume_tick = life->ticks + ((int64_t)FIRST_WAIT_TICKS << smaller(life->stops++, MOST_DOUBLINGS));
    sandbox_close(&script->box);
    slate_clear(&script->slate);
    memset(script->puppets, 0, sizeof script->puppets);
    script->random.state = script->wish_count = 0;
}

static bool run(struct life *life, const struct script_settings *s, const struct reaction *reaction)
{
    const struct watch *watch = &reaction->watch;
    bool starts = !life->script.box.lua;
    if (starts)
        life->script.random.state = hash_u64(life->script.seed, life->stops);
    life->spare_us = starts                                   ? US_TO_START
                     : life->spare_us < MOST_US - US_PER_TICK ? life->spare_us + US_PER_TICK
                                                              : MOST_US;
    int64_t began_us = watch->processor_us ? watch->processor_us() : 0;
    bool ok =
        script_tick(&life->script, s, reaction,
                    watch->leniency ? OFFLINE_PATIENCE * (int64_t)MOST_US * watch->leniency : life->spare_us);
    int64_t took_us = watch->processor_us ? watch->processor_us() - began_us : 0;
    life->spare_us -= took_us;
    life->tick_us = lerp(life->tick_us, (float)took_us, TICK_S);
    return ok;
}

static void react(struct layer *layer, const struct reaction *reaction)
{
    const struct script_settings *s = layer_settings(layer);
    struct life *life = layer->state;
    struct script *script = &life->script;
    life->ticks++;
    life->stop_is_news = false;
    script->printed.size = script->wish_count = 0;
    slate_clear(&script->slate);
    if (life->doom.text[0])
        stop(life, s, &life->doom, false);
    else if (life->ticks >= life->resume_tick && !run(life, s, reaction))
        stop(life, s, &script->box.halt, script->box.halt_is_foreign);
    life->doom.text[0] = '\0';
    life->stops = life->ticks - life->resume_tick > FORGIVEN_TICKS ? 0 : life->stops;

    for (size_t i = 0; i < script->wish_count; i++)
        reaction->act(reaction->context, &script->wishes[i].action, script->wishes[i].cause, s->path);
}

/* They take the slots from the last downwards, as far as real visitors leave them free. */
static void add_puppets(const struct layer *layer, struct visitors *visitors, int *lowest_slot)
{
    const struct script *script = &((const struct life *)layer->state)->script;
    for (int i = 0; i < MAX_PUPPETS; i++) {
        const struct puppet *puppet = &script->puppets[i];
        vec2 before = puppet->was_there ? puppet->previous_px : puppet->at_px;
        if (puppet->is_there)
            visitors_insert(visitors, (struct visitor){
                                          *lowest_slot - 1 - i, FIRST_PUPPET - (MAX_NODES - *lowest_slot) - i,
                                          puppet->at_px, before,
                                          vec2_scale(vec2_sub(puppet->at_px, before), TICKS_PER_SECOND)});
    }
    *lowest_slot -= MAX_PUPPETS;
}

#define S struct life
static const struct layout LIFE_LAYOUT =
    PART_LAYOUT(S, TICKS_FIELD(S, ticks), TICKS_FIELD(S, resume_tick), FIELD(S, stops),
                FIELD(S, problem.text), FIELD(S, script.random.state), FIELD(S, script.slate.hash));
#undef S
#define S struct puppet
static const struct layout PUPPET_LAYOUT =
    LAYOUT(S, FIELD(S, is_there), FIELD(S, was_there), FIELD(S, at_px), FIELD(S, previous_px));
#undef S

static void load_lua(struct layer *layer, struct archive *archive, int64_t fuel)
{
    struct life *life = layer->state;
    size_t size = archive_index(archive, 0, UINT32_MAX);
    const uint8_t *bytes = reader_bytes(&archive->in, size);
    sandbox_close(&life->script.box);
    if (size > 0 && bytes)
        archive->in.failed |= !script_open(&life->script, layer_settings(layer)) ||
                              !freezer_load(&life->script.box, reader_over(bytes, size));
    life->script.box.fuel = fuel;
    life->spare_us = MOST_US;
    text_make_printable(life->problem.text);
    for (const struct puppet *p = life->script.puppets; p < life->script.puppets + MAX_PUPPETS; p++)
        archive->in.failed |= !(vec2_length(p->at_px) + vec2_length(p->previous_px) < 4 * MAX_STAGE_SIDE_PX);
}

static void archive_state(struct layer *layer, struct archive *archive)
{
    struct life *life = layer->state;
    int64_t fuel = life->script.box.fuel;
    archive_records(archive, &LIFE_LAYOUT, life, 1);
    archive_records(archive, &PUPPET_LAYOUT, life->script.puppets, MAX_PUPPETS);
    archive_ticks(archive, fuel);
    if (archive_is_loading(archive)) {
        load_lua(layer, archive, fuel);
        return;
    }
    struct buffer frozen = {0};
    if (life->script.box.lua && archive->mode == ARCHIVE_SAVE)
        freezer_save(&life->script.box, &frozen);
    archive_index(archive, frozen.size, UINT32_MAX);
    archive_array(archive, frozen.data, frozen.size);
    buffer_free(&frozen);
}

static uint64_t hash_state(const struct layer *layer, uint64_t hash)
{
    const struct life *life = layer->state;
    const uint64_t facts[] = {life->script.slate.hash, life->script.random.state,
                              (uint64_t)life->resume_tick};
    return hash_bytes(hash, facts, sizeof facts);
}

const struct layer_type LAYER_SCRIPT = {
    .schema = {.name = "script",
               .help = "A behaviour of your own, [in Lua](scripts.md). Each parameter that it declares is a "
                       "further attribute.",
               .size = sizeof(struct script_settings),
               .params = PARAMS,
               .finish = finish,
               .extras_offset = offsetof(struct script_settings, extras)},
    .create = create,
    .dress = dress,
    .react = react,
    .add_visitors = add_puppets,
    .archive = archive_state,
    .archive_version = 1,
    .hash = hash_state,
};

struct script_view layer_view_script(const struct layer *layer, bool is_on_stage)
{
    const struct life *life = layer->state;
    const struct buffer *printed = &life->script.printed;
    return (struct script_view){.name = layer->settings->name,
                                .file = ((const struct script_settings *)layer->settings)->path,
                                .is_on_stage = is_on_stage,
                                .problem = life->stops > 0 ? life->problem.text : "",
                                .is_stopped = life->ticks < life->resume_tick,
                                .stops = life->stops,
                                .tick_us = life->tick_us,
                                .bytes = life->script.box.bytes,
                                .printed =
                                    is_on_stage && printed->size > 0 ? (const char *)printed->data : "",
                                .stop_is_news = is_on_stage && life->stop_is_news,
                                .stop_is_foreign = life->stop_is_foreign};
}

void layer_doom_script(struct layer *layer, const char *cause)
{
    error_set(&((struct life *)layer->state)->doom, "%s", *cause ? cause : "it was stopped");
}
