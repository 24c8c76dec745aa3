#include "server/show/show.h"

#include "proto/base/random.h"
#include "proto/base/text.h"
#include "proto/limits.h"
#include "server/show/reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct schema STAGE_SCHEMA = {
    .name = "stage",
    .is_fixed = true,
    .help = "The plane on which everything happens. Every length in the show is in its pixels.",
    .params =
        (const struct param[]){
            PARAM_INTEGER(struct show_stage, width_px, "width", "1920", 16, MAX_STAGE_SIDE_PX, "px",
                          "Its width."),
            PARAM_INTEGER(struct show_stage, height_px, "height", "1080", 16, MAX_STAGE_SIDE_PX, "px",
                          "Its height."),
            {0},
        },
};

#define PORT(field, name, fallback, help) \
    PARAM_INTEGER(struct show_listen, field, name, fallback, 0, 65535, "", help)

static const struct schema LISTEN_SCHEMA = {
    .name = "listen",
    .is_fixed = true,
    .help = "Where the daemon listens. Its flags override this. Port 0 picks a free one.",
    .params =
        (const struct param[]){
            PARAM_HOST(
                struct show_listen, address, "address",
                "0.0.0.0 lets other machines in, and :: does so on IPv6 too. Without it, only this machine."),
            PORT(osc_port, "osc", "3333", "OSC from trackers, on UDP and TCP."),
            PORT(xml_port, "xml", "3334", "XML from trackers, on UDP and TCP."),
            PORT(stream_port, "stream", "3335", "Frames to renderers."),
            PORT(http_port, "http", "3336", "The console, the status and OSCQuery."),
            {0},
        },
};

static const struct schema RECORD_SCHEMA = {
    .name = "record",
    .help = "Keeps every input, so that the show can be replayed exactly. It is read when the daemon starts.",
    .is_fixed = true,
    .params =
        (const struct param[]){
            PARAM_TEXT(struct show_record, folder, "folder", NULL,
                       "Where. `--record` overrides it. Without either, nothing is recorded.",
                       .max = LONG_TEXT_BYTES),
            PARAM_NUMBER(struct show_record, size_mb, "size", "2000", 0.01, 1e7, "MB",
                         "Past this total the oldest segments are deleted."),
            PARAM_NUMBER(struct show_record, assets_mb, "assets", "4000", 0.01, 1e7, "MB",
                         "The show's images are kept once each, and counted apart. Past this total, those "
                         "that were needed longest ago are deleted."),
            PARAM_NUMBER(struct show_record, segment_s, "segment", "900", 1, 86400, "s",
                         "The longest that one file covers."),
            {0},
        },
};

static const struct schema HOOK_SCHEMA = {
    .name = "hook",
    .help = "Runs when the health verdict changes.",
    .is_fixed = true,
    .params =
        (const struct param[]){
            PARAM_TEXT(struct show_hook, command, "command", NULL,
                       "For `sh`, in the show's folder. It finds `ok` or `unwell` in `$SCOOT_HEALTH`, and "
                       "the reasons in `$SCOOT_REASONS`.",
                       .max = LONG_TEXT_BYTES, SECRET),
            {0},
        },
};

static const struct schema ALLOW_SCHEMA = {
    .name = "allow",
    .help = "A machine that may control the show by OSC and OSCQuery. This one always may.",
    .size = sizeof(struct show_allow),
    .is_fixed = true,
    .params = (const struct param[]){PARAM_OF(HOST, struct optional_host, struct show_allow, host, "host",
                                              PARAM_REQUIRED, "Its address."),
                                     {0}},
};

static const struct schema NODES_SCHEMA = {
    .name = "nodes",
    .help = "The tracking nodes: one for each visitor who is acting on the show.",
    .params =
        (const struct param[]){
            PARAM_INTEGER(struct show_nodes, max, "max", "40", 1, MAX_NODES, "",
                          "How many there are. Further visitors wait for a free one.", REBUILDS),
            PARAM_NUMBER(struct show_nodes, merge_px, "merge", "0", 0, 10000, "px",
                         "Two senders that see somebody within this distance see one visitor."),
            PARAM_NUMBER(
                struct show_nodes, smoothing_hz, "smoothing", "1", 0, 1000, "Hz",
                "The 1 Euro filter's cutoff at rest. Lower is steadier, and 0 turns all smoothing off."),
            PARAM_NUMBER(struct show_nodes, beta_per_px, "beta", "0.03", 0, 1000, "1/px",
                         "How fast that cutoff rises with speed. Higher lags less."),
            {0},
        },
};

bool show_layer_finish(struct show_layer *layer, const struct show *show, double object_count,
                       struct error *error)
{
    const char *kind = layer->element.schema->name;
    layer->region = show_layer_region(layer, show);
    if (!rect_contains(show_stage_rect(show), rect_at(layer->region, 1, 1)))
        return error_set(error, "<%s>: its region reaches past the %dx%d stage", kind, show->stage.width_px,
                         show->stage.height_px);
    if (object_count > MAX_SCENE_OBJECTS)
        return error_set(error, "<%s> has %.0f objects, past the limit of 4 million in a scene", kind,
                         object_count);
    layer->object_count = (size_t)object_count;
    return true;
}

size_t show_recall_count(const struct show *show, uint64_t count_origin)
{
    for (size_t i = 0; show->before && i < show->before->scenes.count; i++) {
        const struct show_scene *scene = show_scene_at(show->before, i);
        for (size_t j = 0; j < scene->layers.count; j++)
            if (show_layer_at(scene, j)->count_origin == count_origin)
                return show_layer_at(scene, j)->object_count;
    }
    return 0;
}

static const struct show_layer *find_layer(const struct show_scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->layers.count; i++)
        if (show_layer_at(scene, i)->name && strcmp(show_layer_at(scene, i)->name, name) == 0)
            return show_layer_at(scene, i);
    return NULL;
}

/* "wave", then "wave2", and so on. */
static const char *free_layer_name(const struct show_scene *scene, const char *kind, struct arena *arena)
{
    char name[64];
    snprintf(name, sizeof name, "%s", kind);
    for (int number = 2; find_layer(scene, name); number++)
        snprintf(name, sizeof name, "%s%d", kind, number);
    return arena_text(arena, name);
}

static size_t count_objects(const struct show_scene *scene)
{
    size_t count = 0;
    for (size_t i = 0; i < scene->layers.count; i++)
        count += show_layer_at(scene, i)->object_count;
    return count;
}

static bool name_scene(struct show_scene *scene, struct show *show, struct error *error)
{
    size_t index = 0;
    while (show_scene_at(show, index) != scene)
        index++;
    if (!scene->name) {
        char name[32];
        snprintf(name, sizeof name, "scene%zu", index + 1);
        scene->name = arena_text(&show->arena, name);
    }
    return schema_check_name(show->scenes, &scene->element, error);
}

static uint64_t origin_of(const struct show_layer *layer, const struct show *show)
{
    const uint64_t more[] = {(uint64_t)show->seed,
                             (uint64_t)show->stage.width_px,
                             (uint64_t)show->stage.height_px,
                             layer->object_count,
                             layer->made_from,
                             layer->may_reset};
    return hash_bytes(hash_bytes(schema_fingerprint(&layer->element, false), more, sizeof more), layer->name,
                      strlen(layer->name));
}

static bool finish_scene(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_scene *scene = (struct show_scene *)element;
    scene->transition = &show->playlist.transition;
    if (!name_scene(scene, show, error))
        return false;
    if (count_objects(scene) > MAX_SCENE_OBJECTS)
        return error_set(error, "the scene has %zu objects, past the limit of 4 million",
                         count_objects(scene));
    size_t weight = 0;
    bool resets_any = scene->restarts;
    for (size_t i = 0; i < scene->layers.count; i++) {
        weight += show_layer_weight(show_layer_at(scene, i));
        resets_any |= show_layer_at(scene, i)->resets_its_scene;
    }
    if (weight > MAX_SCENE_LAYERS)
        return error_set(error, "the scene is past the limit of %d layers, in which a script counts as 4",
                         MAX_SCENE_LAYERS);
    for (size_t i = 0; i < scene->layers.count; i++) {
        struct show_layer *layer = (struct show_layer *)scene->layers.items[i];
        if (!layer->name)
            layer->name = free_layer_name(scene, layer->element.schema->name, &show->arena);
        const struct show_layer *first = find_layer(scene, layer->name);
        if (first != layer) {
            *line = layer->element.line;
            return error_set(error, "the layer on line %d is already named \"%s\"", first->element.line,
                             layer->name);
        }
        layer->may_reset = resets_any || rules_reset(show, scene, layer);
        layer->origin = origin_of(layer, show);
        layer->start = layer->may_reset ? schema_fingerprint(&layer->element, true) : 0;
    }
    return true;
}

static const struct schema SCENE_SCHEMA = {
    .name = "scene",
    .help = "A stack of layers, the first at the back.",
    .size = sizeof(struct show_scene),
    .params =
        (const struct param[]){
            PARAM_TEXT(struct show_scene, name, "name", NULL,
                       "Its name. Without one: scene1, scene2 and so on."),
            PARAM_COLOR(struct show_scene, background, "background", "#000000",
                        "The colour behind its layers."),
            PARAM_SWITCH(struct show_scene, restarts, "restart", "no",
                         "It starts afresh each time that it comes on, without its live values. Otherwise it "
                         "goes on from where it was.",
                         REBUILDS),
            {0},
        },
    .children = (const struct child[]){{NULL, offsetof(struct show_scene, layers), MAX_SCENE_LAYERS}, {0}},
    .finish = finish_scene,
};

static bool finish_show(struct element *element, struct show *show, int *line, struct error *error)
{
    if (show->scenes.count == 0)
        return error_set(error, "the show has no <scene>");
    schema_finish(&show->default_source.element, show, line, error);
    size_t objects = 0;
    for (size_t i = 0; i < show->scenes.count; i++) {
        *line = show_scene_at(show, i)->element.line;
        objects += count_objects(show_scene_at(show, i));
        if (objects > MAX_SHOW_OBJECTS)
            return error_set(error, "the scenes have more objects than the limit of 16 million in a show");
    }
    show->sounds = arena_array(&show->arena, show->assets.count, sizeof(struct image *));
    for (size_t i = 0; i < show->assets.count; i++)
        if (image_is_sound(&show->assets.items[i]->image))
            show->sounds[show->sound_count++] = &show->assets.items[i]->image;
    return true;
}

const struct schema SHOW_SCHEMA = {
    .name = "show",
    .help = "The root. Everything in it is optional but one scene.",
    .params =
        (const struct param[]){
            PARAM_INTEGER(struct show, version, "version", "1", 1, SHOW_VERSION, "",
                          "The format of the file.", .why_max = "this file was written for a later Scoot",
                          FIXED),
            PARAM_INTEGER(struct show, seed, "seed", "1", 0, 1000000000, "",
                          "Another seed gives other random placements and generated pictures.", REBUILDS),
            {0},
        },
    .children =
        (const struct child[]){
            {&STAGE_SCHEMA, offsetof(struct show, stage), 1},
            {&LISTEN_SCHEMA, offsetof(struct show, listen), 1},
            {&RECORD_SCHEMA, offsetof(struct show, record), 1},
            {&HOOK_SCHEMA, offsetof(struct show, hook), 1},
            {&ALLOW_SCHEMA, offsetof(struct show, allowed), 64},
            {&NODES_SCHEMA, offsetof(struct show, nodes), 1},
            {&SOURCE_SCHEMA, offsetof(struct show, sources), MAX_SENDERS},
            {&ZONE_SCHEMA, offsetof(struct show, zones), MAX_ZONES},
            {&SCREEN_SCHEMA, offsetof(struct show, screens), MAX_SCREENS},
            {&SEND_SCHEMA, offsetof(struct show, sends), MAX_SENDS},
            {&SCENE_SCHEMA, offsetof(struct show, scenes), MAX_SCENES},
            {&PLAYLIST_SCHEMA, offsetof(struct show, playlist), 1},
            {&IDLE_SCHEMA, offsetof(struct show, idle), 1},
            {&OPEN_SCHEMA, offsetof(struct show, openings), 64},
            {&CLOSED_SCHEMA, offsetof(struct show, closings), 64},
            {&AUDIO_SCHEMA, offsetof(struct show, audio), 1},
            {&LIGHT_SCHEMA, offsetof(struct show, lights), MAX_LIGHTS},
            {&PROJECTOR_SCHEMA, offsetof(struct show, projectors), MAX_PROJECTORS},
            {&VARIABLE_SCHEMA, offsetof(struct show, variables), MAX_VARIABLES},
            /* Last, since they name all the rest. */
            {&RULE_SCHEMA, offsetof(struct show, rules), MAX_RULES},
            {0},
        },
    .finish = finish_show,
};

struct show *show_read(const struct show_origin *origin, const struct schema *const *layers,
                       struct error *error)
{
    if (origin->size > MAX_SHOW_BYTES) {
        error_set(error, "%s is larger than the limit of 4 MiB", origin->name ? origin->name : "the show");
        return NULL;
    }
    struct show *show = show_hold(memory_zeroed(1, sizeof *show));
    show->before = origin->before;
    show->element.schema = &SHOW_SCHEMA;
    show->assets =
        (struct assets){.load = origin->load, .context = origin->context, .inherited = origin->inherited};
    buffer_bytes(&show->xml, origin->xml, origin->size);
    struct param_store store = {&show->arena, &show->assets};
    schema_set_defaults(&show->default_source.element, &SOURCE_SCHEMA, &show->arena);

    int line;
    if (reading_parse(&show->element, layers, origin->xml, origin->size, store, &line, error) &&
        schema_finish(&show->element, show, &line, error)) {
        show->meaning = schema_fingerprint(&show->element, true);
        return show;
    }
    if (origin->name)
        error_prefix(error, "%s:%d: ", origin->name, line);
    show_release(show);
    return NULL;
}

struct show *show_hold(const struct show *show)
{
    struct show *held = (struct show *)show;
    held->holders++;
    return held;
}

void show_release(struct show *show)
{
    if (!show || --show->holders > 0)
        return;
    assets_free(&show->assets);
    buffer_free(&show->xml);
    buffer_free(&show->script_triggers);
    arena_free(&show->arena);
    free(show);
}

bool show_allows(const struct show *show, struct host host)
{
    for (size_t i = 0; i < show->allowed.count; i++)
        if (host_equal(((const struct show_allow *)show->allowed.items[i])->host.host, host))
            return true;
    return host_is_loopback(host);
}

bool show_has_layer(const struct show *show, const char *scene_name, const char *name, struct error *error)
{
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < show->scenes.count; i++) {
        const struct show_scene *scene = show_scene_at(show, i);
        if (scene_name && strcmp(scene->name, scene_name) != 0)
            continue;
        if (find_layer(scene, name))
            return true;
        for (size_t j = 0; j < scene->layers.count; j++)
            suggestion_offer(&suggestion, show_layer_at(scene, j)->name);
    }
    return error_set(error, "the %s%s has no layer \"%.120s\"%s", scene_name ? "scene " : "show",
                     scene_name ? scene_name : "", name, suggestion_text(&suggestion, "\"", "\"").text);
}

bool show_find_scene(const struct show *show, const char *name, size_t *index, struct error *error)
{
    if (show->scenes.count == 0)
        return error_set(error, "the show has no <scene>");
    struct suggestion suggestion = {.wrong = name};
    for (*index = 0; *index < show->scenes.count; ++*index) {
        if (strcmp(show_scene_at(show, *index)->name, name) == 0)
            return true;
        suggestion_offer(&suggestion, show_scene_at(show, *index)->name);
    }
    return error_set(error, "the show has no scene \"%.120s\"%s", name,
                     suggestion_text(&suggestion, "\"", "\"").text);
}
