/* Barslund's repulsion: p += α (home − p) − F d / |d|². There is no velocity, so nothing overshoots. */
#include "proto/base/maths.h"
#include "server/world/art/noise.h"
#include "server/world/costume.h"
#include "server/world/marks.h"
#include "server/world/placement.h"

struct flinch_settings {
    struct show_layer layer;
    struct placement placement;
    struct costume_settings costume;
    enum brush brush;
    float size_px, vary, swell;
    float force, range_px, core_px, return_per_s;
};

struct flinch {
    struct objects objects;
    struct batch batch;
    struct costume costume;
    uint64_t seed;
};

#define S struct flinch_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#2c4a9e #6a4fc4 #d94f9a #ff7a59 #ffc46b #fff4d6", "normal",
                 "Colour by distance from home. Colours of a shape, a sprite or an object are tinted only if "
                 "it is given."),
    PLACEMENT_PARAMS(S, "lattice", "5200", MAX_SCENE_OBJECTS),
    LETTERING_PARAMS(S),
    COSTUME_PARAMS(S, OR_FILM),
    FACING_PARAMS(S, "upright"),
    PARAM_CHOICE(S, brush, "brush", "disc", "disc|glow|square", "What each is drawn as, without a sprite."),
    PARAM_NUMBER(S, size_px, "size", "11", 0.5, 8192, "px", "The size of a dot at rest.", REBUILDS),
    PARAM_NUMBER(S, vary, "vary", "0.7", 0, 1, "",
                 "How much sizes ripple across the region, like a halftone.", REBUILDS),
    PARAM_NUMBER(S, swell, "swell", "0.2", -1, 10, "", "The share by which a startled dot grows."),
    PARAM_NUMBER(S, force, "force", "750", 0, 1e6, "px²",
                 "Barslund's F, classically 70. One visitor moves a dot at most √(2 × force)."),
    PARAM_NUMBER(S, range_px, "range", "190", 1, MAX_STAGE_SIDE_PX, "px",
                 "How far a visitor reaches. The force fades over the outer half."),
    PARAM_NUMBER(S, core_px, "core", "30", 1, 1000, "px",
                 "Closer than this the force weakens again. Classically 5."),
    PARAM_NUMBER(S, return_per_s, "return", "5", 0.1, 60, "1/s", "The rate of return, classically 20.79.",
                 .why_max = "a quicker return would make dots tremble from tick to tick"),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct flinch_settings *s = (struct flinch_settings *)element;
    if (!costume_finish(&s->costume, &s->layer, show, error) ||
        !placement_spell(&s->placement, &s->layer, show, error))
        return false;
    if (*s->placement.text && !s->costume.sprite)
        schema_assume(element, "palette", "#fff4d6 #ffc46b #ff7a59 #d94f9a #6a4fc4");
    if (*s->placement.text)
        schema_assume(element, "size", "8");
    if (placement_has_colors(&s->placement))
        schema_assume(element, "palette", "#fff");
    if (s->costume.sprite || s->costume.spread != VALUE_AUTO)
        schema_assume(element, "vary", "0");
    placement_keep_density(&s->placement, &s->layer, show);
    return placement_finish(&s->placement, &s->layer, show, line, error);
}

static struct placed own_look(struct layer *layer, vec2 at)
{
    const struct flinch_settings *s = layer_settings(layer);
    const struct flinch *flinch = layer->state;
    float land = noise_at(flinch->seed, vec2_scale(at, 1 / (70 * s->size_px)), 2);
    float ripple = s->vary * maths_sine((double)(3.2f * land + (at.x + at.y) / (90 * s->size_px)));
    return (struct placed){
        at,
        s->size_px * (1 + 0.6f * ripple) *
            costume_scale(&s->costume, hash_to_unit(hash_bytes(flinch->seed, &at, sizeof at))),
        color_shade(COLOR_WHITE, 1 + 0.25f * lesser(ripple, 0))};
}

static void create(struct layer *layer)
{
    const struct flinch_settings *s = layer_settings(layer);
    struct flinch *flinch = layer->state = arena_array(&layer->arena, 1, sizeof *flinch);
    flinch->seed = random_next(&layer->random);
    flinch->batch = placement_make_objects(&s->placement, layer, &flinch->objects, s->size_px, own_look);
    flinch->costume = costume_make(&s->costume, layer);
}

static void dress(struct layer *layer)
{
    const struct flinch_settings *s = layer_settings(layer);
    struct flinch *flinch = layer->state;
    layer->range_px = s->range_px;
    flinch->batch.style = (struct style){
        .brush = s->brush,
        .size_px = {s->size_px, s->size_px},
        .stir_distance_px = 1.6f * sqrtf(2 * s->force),
        .ramp = s->layer.palette,
        .swell = s->swell,
    };
    struct batch batch = flinch->batch;
    costume_dress(&flinch->costume, &s->costume, &batch);
    layer_draw(layer, batch);
}

static void step(struct layer *layer, const struct step *step)
{
    const struct flinch_settings *s = layer_settings(layer);
    struct flinch *flinch = layer->state;
    /* The classic α is a half. Holding F/α constant keeps the resting point at any rate of return. */
    float homing = 1 - kept_per_tick(s->return_per_s);
    struct shyness shyness = {homing, 2 * s->force * homing, s->core_px, layer->stage};
    step->kernels->step_flinch(&flinch->objects, step->grid, &shyness);
    layer_clear_bodies(step, &flinch->objects, (struct yielding){shyness.walls, false, BODY_SLACK_PX});
    costume_step(&flinch->costume, &s->costume, &flinch->objects, true, step_time_s(step));
}

static void archive_state(struct layer *layer, struct archive *archive)
{
    struct flinch *flinch = layer->state;
    objects_archive(&flinch->objects, archive);
}

const struct layer_type LAYER_FLINCH = {
    .schema = {.name = "flinch",
               .help = "Dots that shy away from visitors, swell and blush, and return home.",
               .size = sizeof(struct flinch_settings),
               .params = PARAMS,
               .children = PLACEMENT_CHILDREN(struct flinch_settings, &OBJECT_SCHEMA),
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
