/* A dye in an incompressible fluid. As smoke it fills the region, and visitors clear it. As ink there is only
 * what they leave behind. */
#include "proto/base/maths.h"
#include "server/world/art/noise.h"
#include "server/world/surface.h"

enum { COARSEST_SIDE = 6, WELLS = 3 };

struct smoke_settings {
    struct show_layer layer;
    int cells;
    float size_px, force, clearing_per_s, closing_s;
    float drag_per_s, vorticity, breeze;
};

struct smoke {
    struct surface surface;
    struct air air;
};

#define S struct smoke_settings
static const struct param PARAMS[] = {
    LAYER_PLACE_PARAMS(S),
    PARAM_PALETTE(S, layer.palette, "palette", "#d0c0e000 #6a5a9878 #303870f4 #505c98 #a8a4c8 #fff0e4",
                  "From clear air to the thickest smoke. Ink has other colours.", REBUILDS),
    PARAM_CHOICE(S, layer.blend, "blend", "normal", "normal|add", "Added, it is glowing ink.", REBUILDS),
    LAYER_OPACITY_PARAM(S),
    SURFACE_PARAM(S),
    PARAM_NUMBER(S, size_px, "size", "190", 1, 4000, "px", "The width of a visitor."),
    PARAM_NUMBER(S, force, "force", "1", 0, 10, "", "How much a visitor drags it along."),
    PARAM_NUMBER(S, clearing_per_s, "clear", "3.5", 0, 60, "1/s",
                 "The rate at which a visitor clears smoke, or gives ink."),
    PARAM_NUMBER(S, closing_s, "close", "8", 0.1, 3600, "s",
                 "About how long smoke takes to close again, or ink to fade."),
    PARAM_NUMBER(S, drag_per_s, "drag", "0.35", 0, 60, "1/s", "The rate at which the flow decays."),
    PARAM_NUMBER(S, vorticity, "vorticity", "1", 0, 10, "", "How much it curls."),
    PARAM_NUMBER(S, breeze, "breeze", "1", 0, 10, "", "How much it moves with nobody there."),
    {0},
};
#undef S

static bool is_ink(const struct smoke_settings *s)
{
    return s->layer.blend == BLEND_ADD;
}

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct smoke_settings *s = (struct smoke_settings *)element;
    if (is_ink(s)) {
        schema_assume(element, "palette", "#10208000 #1840e0c0 #a030e0 #ff4080 #ff9040 #ffd070 #fff8e0");
        schema_assume(element, "size", "110");
        schema_assume(element, "clear", "7");
        schema_assume(element, "close", "9");
    }
    return surface_finish(&s->layer, show, s->cells, error);
}

/* Noise with features of that share of the grid's size. It is warped by more noise, which draws it into
 * wisps. */
static float *make_noise(struct layer *layer, struct lattice lattice, float share, int octaves, float warp)
{
    float *plane = lattice_plane(lattice, &layer->arena);
    uint64_t seed = random_next(&layer->random);
    float per_cell = 1 / (share * sqrtf((float)(lattice.width * lattice.height)));
    for (int y = 0; y <= lattice.height; y++) {
        for (int x = 0; x <= lattice.width; x++) {
            vec2 at = {(float)x * per_cell, (float)y * per_cell};
            if (warp > 0)
                at = vec2_add_scaled(at, (vec2){noise_at(seed + 1, at, 2), noise_at(seed + 2, at, 2)}, warp);
            plane[y * lattice.stride + x] = noise_at(seed, at, octaves);
        }
    }
    return plane;
}

static void make_pressure_levels(struct air *air, struct arena *arena)
{
    struct lattice lattice = air->lattice;
    do {
        struct pressure_level *level = &air->levels[air->level_count++];
        *level = (struct pressure_level){lattice, lattice_plane(lattice, arena),
                                         lattice_plane(lattice, arena), lattice_plane(lattice, arena)};
        lattice = lattice_of((lattice.width + 1) / 2, (lattice.height + 1) / 2);
    } while (air->level_count < MAX_PRESSURE_LEVELS && lattice.width >= COARSEST_SIDE &&
             lattice.height >= COARSEST_SIDE);
}

static void create(struct layer *layer)
{
    const struct smoke_settings *s = layer_settings(layer);
    struct smoke *smoke = layer->state = layer_array(layer, 1, struct smoke);
    smoke->surface = surface_make(layer, s->cells);
    struct air *air = &smoke->air;
    struct lattice lattice = air->lattice = smoke->surface.lattice;
    float **planes[] = {&air->across,    &air->down,      &air->dye,
                        &air->spares[0], &air->spares[1], &air->spares[2]};
    for (size_t i = 0; i < COUNT_OF(planes); i++)
        *planes[i] = lattice_plane(lattice, &layer->arena);
    make_pressure_levels(air, &layer->arena);
    for (size_t i = 0; i < COUNT_OF(air->breezes); i++)
        air->breezes[i] = make_noise(layer, lattice, 0.33f, 2, 0);
    float *cloud = make_noise(layer, lattice, 0.24f, 4, 1.3f);
    for (ptrdiff_t i = 0; i < lattice.stride * lattice.height; i++)
        air->dye[i] = cloud[i] = is_ink(s) ? 0 : 0.45f + 0.55f * smoothstep(-0.42f, 0.5f, cloud[i]);
    air->cloud = cloud;
}

static void dress(struct layer *layer)
{
    const struct smoke_settings *s = layer_settings(layer);
    const struct smoke *smoke = layer->state;
    layer_draw(layer, surface_batch(&smoke->surface, s->layer.palette,
                                    (struct relief){.gain = 1, .shading = is_ink(s) ? 1.5f : 2.5f}));
}

/* The air under a visitor falls in with them. */
static void stir(struct smoke *smoke, const struct smoke_settings *s, vec2 at_px, vec2 velocity_px_s,
                 float size_px)
{
    const struct air *air = &smoke->air;
    vec2 flow = {velocity_px_s.x * TICK_S / smoke->surface.cell_px.x,
                 velocity_px_s.y * TICK_S / smoke->surface.cell_px.y};
    flow = vec2_limit(vec2_scale(flow, 0.65f * s->force), 1);
    float grip = lesser(2 * vec2_length(flow), 0.3f);
    float clearing = 1 - kept_per_tick(s->clearing_per_s);
    float dye = is_ink(s);
    for (struct patch patch = surface_patch(&smoke->surface, at_px, size_px / 2); patch_next(&patch);) {
        float share = (1 - patch.square) * (1 - patch.square);
        air->across[patch.cell] = lerp(air->across[patch.cell], flow.x, grip * share);
        air->down[patch.cell] = lerp(air->down[patch.cell], flow.y, grip * share);
        air->dye[patch.cell] = lerp(air->dye[patch.cell], dye, clearing * share);
    }
}

/* So that ink is not dark in an empty room, a few wells of it wander about. */
static void stir_wells(struct smoke *smoke, const struct smoke_settings *s, double time_s)
{
    for (int i = 0; i < WELLS; i++) {
        vec2 share = {0.5f + 0.42f * maths_sine(time_s / (53 + 14 * i) + 0.37 * i),
                      0.5f + 0.38f * maths_sine(time_s / (37 - 6 * i) + 0.61 * i)};
        vec2 jet = vec2_scale(maths_direction(time_s / (11 + 3 * i) + 0.3 * i),
                              45 * lesser(s->breeze, 1) * smoke->surface.cell_px.x);
        stir(smoke, s, rect_at(s->layer.region, share.x, share.y), jet, 0.5f * s->size_px);
    }
}

static void step(struct layer *layer, const struct step *step)
{
    const struct smoke_settings *s = layer_settings(layer);
    struct smoke *smoke = layer->state;
    struct air *air = &smoke->air;
    for (const struct visitor *v = step->visitors->items; v < step->visitors->items + step->visitors->count;
         v++) {
        struct stroke strokes[MAX_STROKES];
        float limb_px = greater(0.4f * s->size_px, 3 * smoke->surface.cell_px.x);
        stir(smoke, s, v->position_px, v->velocity_px_s, s->size_px);
        for (size_t i = 0, count = body_strokes(v->body, limb_px / 2, strokes); i < count; i++)
            stir(smoke, s, strokes[i].at, strokes[i].velocity, limb_px);
    }
    if (is_ink(s) && s->breeze > 0)
        stir_wells(smoke, s, step_time_s(step));
    vec2 shares = vec2_scale(maths_direction(step_time_s(step) / 40),
                             1.0e-6f * s->breeze * (float)s->layer.object_count);
    air->breeze_shares[0] = shares.x;
    air->breeze_shares[1] = shares.y;
    air->kept = kept_per_tick(s->drag_per_s);
    air->vorticity = 0.07f * s->vorticity;
    air->viscosity = lesser(0.75f * air->vorticity, 0.2f);
    air->closing = 1 - kept_per_tick(1 / s->closing_s);
    step->fluids->step_air(air);
    step->fluids->gather(air->lattice, air->dye, SURFACE_SCALE, smoke->surface.values);
}

static void archive_state(struct layer *layer, struct archive *archive)
{
    struct smoke *smoke = layer->state;
    surface_archive(&smoke->surface, smoke->air.across, archive);
    surface_archive(&smoke->surface, smoke->air.down, archive);
    surface_archive(&smoke->surface, smoke->air.dye, archive);
}

static uint64_t hash_state(const struct layer *layer, uint64_t hash)
{
    const struct smoke *smoke = layer->state;
    return surface_hash(&smoke->surface, smoke->air.dye, hash);
}

const struct layer_type LAYER_SMOKE = {
    .schema =
        {.name = "smoke",
         .help =
             "A fluid that hides the layers behind. Visitors stir it and clear it. Added, it is glowing ink.",
         .size = sizeof(struct smoke_settings),
         .params = PARAMS,
         .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = hash_state,
};
