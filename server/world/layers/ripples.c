/* Water from above: the spring wave in two dimensions, with a ring for every footstep. */
#include "proto/base/maths.h"
#include "server/world/art/pebbles.h"
#include "server/world/poster.h"
#include "server/world/surface.h"

#include <string.h>

/* Beyond this many cells a tick a wave would outrun the grid. */
static const float MAX_SPEED = 0.7f;
/* Less shows in no stream, so the water is put to rest. */
static const float REST_HEIGHT = 0.0008f;
/* Somebody who stands makes a ring as if they had this pace. */
static const float SWAY_PX_S = 38;

enum bed { BED_NONE, BED_PEBBLES };

struct ripples_settings {
    struct show_layer layer;
    int cells;
    enum bed bed;
    float speed_px_s, damping_per_s, spring_per_s2;
    float size_px, force, stride_px, rain_per_s;
    float bend_px, shine;
};

struct wader {
    int64_t number;
    float walked; /* in strides, up to 2: the first is the left foot's */
};

struct ripples {
    struct surface surface;
    struct water water;
    struct wader waders[MAX_NODES];
    bool is_stirred;
    const struct image *bed;
    struct poster poster;
};

#define S struct ripples_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#010c28d8 #03244ca0 #05406470 #58dcf098 #ffffff", "normal",
                 "From the shadow of a wave, through still water, to where it catches the light."),
    SURFACE_PARAM(S),
    PARAM_CHOICE(S, bed, "bed", "none", "none|pebbles",
                 "What lies under it. It has pebbles if it is the first layer.", REBUILDS),
    PARAM_NUMBER(S, speed_px_s, "speed", "170", 1, 10000, "px/s",
                 "How fast a ring spreads, up to 42 cells a second."),
    PARAM_NUMBER(S, damping_per_s, "damping", "0.55", 0, 60, "1/s",
                 "The rate at which a wave's energy decays."),
    PARAM_NUMBER(S, spring_per_s2, "spring", "50", 0, 900, "1/s²",
                 "How hard the surface is pulled level. More makes more rings."),
    PARAM_NUMBER(S, size_px, "size", "52", 1, 2000, "px",
                 "The distance between the rings of a footstep, and at least five cells."),
    PARAM_NUMBER(S, force, "force", "1", 0, 10, "", "How deep a footstep is."),
    PARAM_NUMBER(S, stride_px, "stride", "130", 10, 10000, "px",
                 "How far a visitor walks from one to the next."),
    PARAM_NUMBER(S, rain_per_s, "rain", "0", 0, 60, "1/s", "How many drops fall."),
    PARAM_NUMBER(S, bend_px, "bend", "90", 0, 500, "px", "How much a wave bends what lies under it."),
    PARAM_NUMBER(S, shine, "shine", "1", 0, 10, "", "How much it catches the light."),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct ripples_settings *s = (struct ripples_settings *)element;
    for (size_t i = 0; i < show->scenes.count; i++)
        if (show_scene_at(show, i)->layers.count > 0 && show_layer_at(show_scene_at(show, i), 0) == &s->layer)
            schema_assume(element, "bed", "pebbles");
    return surface_finish(&s->layer, show, s->cells, error);
}

static void create(struct layer *layer)
{
    const struct ripples_settings *s = layer_settings(layer);
    struct ripples *ripples = layer->state = layer_array(layer, 1, struct ripples);
    ripples->surface = surface_make(layer, s->cells);
    struct water *water = &ripples->water;
    water->lattice = ripples->surface.lattice;
    water->height = lattice_plane(water->lattice, &layer->arena);
    water->before = lattice_plane(water->lattice, &layer->arena);
    water->spare = lattice_plane(water->lattice, &layer->arena);
    uint64_t seed = random_next(&layer->random);
    ripples->poster.level = 1;
    if (s->bed == BED_PEBBLES)
        ripples->bed = layer_picture(
            layer,
            (struct recipe){pebbles_paint, {s->layer.region.width, s->layer.region.height}, .seed = seed});
}

static void dress(struct layer *layer)
{
    const struct ripples_settings *s = layer_settings(layer);
    struct ripples *ripples = layer->state;
    struct rect region = s->layer.region;
    if (ripples->bed)
        layer_draw(layer,
                   poster_batch(&ripples->poster, ripples->bed, region, (vec2){region.width, region.height}));
    /* A crest gathers the light, as a lens does. */
    layer_draw(layer, surface_batch(&ripples->surface, s->layer.palette,
                                    (struct relief){0.5f, 0.2f * s->shine, 3.6f * s->shine,
                                                    .bend_px = s->bend_px * s->layer.opacity}));
}

/* A push in the shape of a few rings, which then spread. */
static void splash(struct ripples *ripples, vec2 at_px, float size_px, float depth)
{
    const float rings = 1.25f;
    float radius_px = rings * greater(size_px, 5 * ripples->surface.cell_px.x);
    for (struct patch patch = surface_patch(&ripples->surface, at_px, radius_px); patch_next(&patch);) {
        float fade = (1 - patch.square) * (1 - patch.square);
        ripples->water.before[patch.cell] +=
            0.6f * depth * fade * maths_direction((double)(rings * sqrtf(patch.square))).x;
        ripples->is_stirred = true;
    }
}

static void wade(struct layer *layer, const struct step *step, const struct visitor *visitor)
{
    const struct ripples_settings *s = layer_settings(layer);
    struct ripples *ripples = layer->state;
    struct wader *wader = &ripples->waders[visitor->slot];
    float pace_px_s = vec2_length(visitor->velocity_px_s);
    bool is_new = wader->number != visitor->number;
    float before = is_new ? 0 : wader->walked;
    float walked = before + lesser(greater(pace_px_s, SWAY_PX_S) * TICK_S / s->stride_px, 0.2f);
    *wader = (struct wader){visitor->number, walked < 2 ? walked : walked - 2};
    if ((!is_new && floorf(walked) == floorf(before)) ||
        !rect_contains(s->layer.region, visitor->position_px))
        return;
    float vigour = is_new ? 1 : smoothstep(0, 4 * SWAY_PX_S, pace_px_s);
    vec2 foot = vec2_add_scaled(visitor->position_px, vec2_perpendicular(vec2_unit(visitor->velocity_px_s)),
                                (walked < 2 ? 0.14f : -0.14f) * vigour * s->stride_px);
    splash(ripples, foot, s->size_px, s->force * (0.55f + 0.45f * vigour));
    if (vigour > 0.25f)
        layer_report_hit(layer, step, foot, 0.6f * vigour);
}

/* A limb that moves presses the water down, and so leaves a wake. */
static void sweep(struct ripples *ripples, const struct ripples_settings *s, const struct body *body)
{
    struct stroke strokes[MAX_STROKES];
    float radius_px = 2.5f * ripples->surface.cell_px.x;
    for (size_t i = 0, count = body_strokes(body, radius_px, strokes); i < count; i++) {
        float depth = 0.03f * s->force * lesser(vec2_length(strokes[i].velocity) / 400, 1);
        for (struct patch patch = surface_patch(&ripples->surface, strokes[i].at, radius_px);
             patch_next(&patch);) {
            ripples->water.before[patch.cell] += depth * (1 - patch.square) * (1 - patch.square);
            ripples->is_stirred = true;
        }
    }
}

static void step(struct layer *layer, const struct step *step)
{
    const struct ripples_settings *s = layer_settings(layer);
    struct ripples *ripples = layer->state;
    struct water *water = &ripples->water;
    for (size_t i = 0; i < step->visitors->count; i++) {
        wade(layer, step, &step->visitors->items[i]);
        sweep(ripples, s, step->visitors->items[i].body);
    }
    if (random_chance(&layer->random, s->rain_per_s * TICK_S))
        splash(ripples, random_point(&layer->random, s->layer.region), 0.7f * s->size_px, 0.5f);
    if (!ripples->is_stirred)
        return;
    water->speed = lesser(s->speed_px_s * TICK_S / ripples->surface.cell_px.x, MAX_SPEED);
    water->spring = s->spring_per_s2 * TICK_S * TICK_S;
    water->kept = kept_per_tick(s->damping_per_s);
    water->viscosity = 0.005f * water->speed;
    ripples->is_stirred = step->fluids->step_water(water) > REST_HEIGHT;
    for (size_t i = 0; i < 2 && !ripples->is_stirred; i++)
        memset(i ? water->height : water->before, 0,
               (size_t)(water->lattice.stride * water->lattice.height) * sizeof(float));
    step->fluids->gather(water->lattice, water->height, SURFACE_SCALE, ripples->surface.values);
}

static const struct layout WADER_LAYOUT =
    LAYOUT(struct wader, FIELD(struct wader, number), FIELD(struct wader, walked));

static void archive_state(struct layer *layer, struct archive *archive)
{
    struct ripples *ripples = layer->state;
    archive_value(archive, ripples->is_stirred);
    archive_records(archive, &WADER_LAYOUT, ripples->waders, MAX_NODES);
    surface_archive(&ripples->surface, ripples->water.height, archive);
    surface_archive(&ripples->surface, ripples->water.before, archive);
    /* Still water is not drawn again. */
    if (archive_is_loading(archive))
        memset(ripples->surface.values, 0, layer->settings->object_count * sizeof(float));
}

static uint64_t hash_state(const struct layer *layer, uint64_t hash)
{
    const struct ripples *ripples = layer->state;
    return surface_hash(&ripples->surface, ripples->water.height, hash);
}

const struct layer_type LAYER_RIPPLES = {
    .schema =
        {.name = "ripples",
         .help = "Water from above. Footsteps make rings, which catch the light and bend the layers behind.",
         .size = sizeof(struct ripples_settings),
         .params = PARAMS,
         .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = hash_state,
};
