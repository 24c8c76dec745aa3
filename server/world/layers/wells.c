/* Spheres on gravity wells. A visitor strikes one with their own velocity, and it swings until it settles. */
#include "server/world/art/spheres.h"
#include "server/world/placement.h"
#include "server/world/trails.h"
#include "server/world/well.h"

#include <stdlib.h>

static const float LEAST_STRIKE_PX_S = 5;
static const float SETTLING_SHARE_PER_FRAME = 0.012f;

struct wells_settings {
    struct show_layer layer;
    struct placement placement;
    const struct asset *sprite;
    float size_px, trail_s, reach_px;
    float gravity, boost, max_speed_px_s, cooldown_s, settle_s;
};

struct sphere {
    struct swing swing;
    vec2 frame_ago;
    vec2 strike; /* px per frame, waiting for the next frame; zero if there is none */
    int frames_since_strike;
    float grip; /* of the well's calming, 0..1. At 1 it is at rest */
};

struct wells {
    struct sphere *spheres;
    struct marks wells, balls, glows, sparkles;
    struct trails trails;
    const struct image *pearl, *ring;
    float largest_px;
};

#define S struct wells_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#39c6d6 #8fe3c0 #ffe9a8 #ffa85c #ff6b81 #b58cff", "normal",
                 "The spheres, from left to right."),
    PLACEMENT_PARAMS(S, "lattice", "104", 2000),
    SPRITE_PARAM(S),
    PARAM_NUMBER(S, size_px, "size", "54", 1, 2000, "px", "The size of a sphere.", REBUILDS),
    TRAIL_PARAM(S, "2.4"),
    PARAM_NUMBER(S, reach_px, "reach", "16", 0, 2000, "px",
                 "How far from a visitor a sphere's edge is struck."),
    PARAM_NUMBER(S, gravity, "gravity", "0.014", 0, 10, "",
                 "The pull of a well, which falls as 1/distance. Classically 0.0667."),
    PARAM_NUMBER(S, boost, "boost", "1000", 1, 100000, "",
                 "How much harder it pulls where it opposes the sphere's acceleration."),
    PARAM_NUMBER(S, max_speed_px_s, "max-speed", "200", 1, 10000, "px/s", "No sphere moves faster."),
    PARAM_NUMBER(S, cooldown_s, "cooldown", "2.08", 0.04, 3600, "s",
                 "The least time between two strikes of one sphere."),
    PARAM_NUMBER(S, settle_s, "settle", "4", 0, 3600, "s",
                 "How long after a strike a sphere begins to sink back to rest. 0 for never."),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct wells_settings *s = (struct wells_settings *)element;
    if (s->sprite)
        schema_assume(element, "palette", "#fff");
    placement_keep_density(&s->placement, &s->layer, show);
    return placement_finish(&s->placement, &s->layer, show, line, error);
}

static void create(struct layer *layer)
{
    const struct wells_settings *s = layer_settings(layer);
    size_t count = s->layer.object_count;
    struct wells *wells = layer->state = arena_array(&layer->arena, 1, sizeof *wells);
    wells->spheres = layer_array(layer, count, *wells->spheres);
    struct marks *all_marks[] = {&wells->wells, &wells->balls, &wells->glows, &wells->sparkles};
    for (size_t m = 0; m < COUNT_OF(all_marks); m++)
        *all_marks[m] = marks_make(layer, count);

    struct placed *placed = placement_make(&s->placement, layer);
    for (size_t i = 0; i < count; i++) {
        vec2 at = placed[i].at;
        float across = (at.x - s->layer.region.x) / s->layer.region.width +
                       random_between(&layer->random, -0.07f, 0.07f);
        struct placed look = placed_or(placed[i], s->size_px, palette_at(&s->layer.palette, across));
        wells->spheres[i] = (struct sphere){
            .swing.position = at, .frame_ago = at, .frames_since_strike = INT32_MAX, .grip = 1};
        wells->largest_px = greater(wells->largest_px, look.size_px);
        for (size_t m = 0; m < COUNT_OF(all_marks); m++) {
            marks_move(all_marks[m], i, at);
            all_marks[m]->scale[i] = look.size_px;
            all_marks[m]->color[i] = color_pack(look.color);
        }
    }
    free(placed);
    wells->trails = trails_make(layer, &wells->balls, s->trail_s);
    wells->pearl = layer_picture(layer, (struct recipe){spheres_paint_pearl});
    wells->ring = layer_picture(layer, (struct recipe){spheres_paint_ring});
    layer->objects = marks_points(&wells->balls);
}

static void dress(struct layer *layer)
{
    const struct wells_settings *s = layer_settings(layer);
    const struct wells *wells = layer->state;
    layer->range_px = wells->largest_px / 2 + s->reach_px;

    struct batch rings = marks_batch(
        &wells->wells, (struct style){.brush = BRUSH_IMAGE, .size_px = {2.3f, 2.3f}, .ramp = faint(0.5f)});
    rings.image = wells->ring;
    struct batch balls =
        marks_batch(&wells->balls, (struct style){.brush = BRUSH_IMAGE,
                                                  .size_px = {1, 1},
                                                  .stir_speed_px_s = 0.4f * s->max_speed_px_s,
                                                  .ramp = {{{0.62f, 0.62f, 0.7f, 1}, COLOR_WHITE}, 2}});
    balls.image = wells->pearl;
    batch_use_sprite(&balls, s->sprite);
    struct batch sparkles = marks_glow(&wells->sparkles, 0.55f, s->sprite ? 0 : 0.8f);
    sparkles.color = NULL;

    layer_draw(layer, rings);
    layer_draw(layer, marks_glow(&wells->glows, 5.5f, 0.55f));
    layer_draw(layer, trails_batch(&wells->trails, 0.34f, 0.9f));
    layer_draw(layer, balls);
    layer_draw(layer, sparkles);
}

/* A visitor's whole path since the last tick counts, so that a fast one cannot step over a sphere. */
static void look_for_strike(struct layer *layer, const struct step *step, size_t i, float longest_step_px)
{
    const struct wells_settings *s = layer_settings(layer);
    const struct wells *wells = layer->state;
    struct sphere *sphere = &wells->spheres[i];
    if (vec2_length(sphere->strike) > 0 ||
        (float)sphere->frames_since_strike + 1.5f < s->cooldown_s * WELL_FRAMES_PER_S)
        return;

    vec2 at = marks_at(&wells->balls, i);
    vec2 margin = {longest_step_px, longest_step_px};
    struct neighbours near;
    grid_near_box(step->grid, (struct box){vec2_sub(at, margin), vec2_add(at, margin)}, &near);
    for (size_t n = 0; n < near.count; n++) {
        const struct visitor *visitor = near.items[n];
        float speed = vec2_length(visitor->velocity_px_s);
        if (speed > LEAST_STRIKE_PX_S &&
            distance_to_segment(at, visitor->previous_px, visitor->position_px) <=
                wells->balls.scale[i] / 2 + s->reach_px) {
            sphere->strike =
                vec2_scale(vec2_limit(visitor->velocity_px_s, s->max_speed_px_s), 1.0f / WELL_FRAMES_PER_S);
            layer_report_hit(layer, step, at, speed / s->max_speed_px_s);
            return;
        }
    }
}

static void take_frame(struct sphere *sphere, vec2 well, const struct wells_settings *s)
{
    struct swing *swing = &sphere->swing;
    sphere->frame_ago = swing->position;
    if (vec2_length(sphere->strike) > 0) {
        swing->velocity = sphere->strike;
        sphere->strike = (vec2){0, 0};
        sphere->frames_since_strike = 0;
        sphere->grip = 0;
        return;
    }
    sphere->frames_since_strike += sphere->frames_since_strike < INT32_MAX;
    if (sphere->grip == 1) {
        *swing = (struct swing){.position = well};
        return;
    }

    /* The model never loses energy, so it is calmed by lowering its speed cap and drawing it in. */
    if (s->settle_s > 0 && (float)sphere->frames_since_strike > s->settle_s * WELL_FRAMES_PER_S)
        sphere->grip = lesser(sphere->grip + SETTLING_SHARE_PER_FRAME, 1);
    float calm = (1 - sphere->grip) * (1 - sphere->grip) + 1e-9f;
    well_step(swing, well,
              (struct well_model){s->gravity * calm, s->boost, s->max_speed_px_s / WELL_FRAMES_PER_S * calm});
    swing->position = vec2_lerp(swing->position, well, 0.2f * sphere->grip * sphere->grip);
    rect_bounce(s->layer.region, &swing->position, &swing->velocity);
}

static void step(struct layer *layer, const struct step *step)
{
    const struct wells_settings *s = layer_settings(layer);
    const struct wells *wells = layer->state;
    float longest_step_px = 0;
    for (size_t v = 0; v < step->visitors->count; v++)
        longest_step_px = greater(longest_step_px, vec2_distance(step->visitors->items[v].previous_px,
                                                                 step->visitors->items[v].position_px));
    int64_t into_frame = (step->tick + 1) * WELL_FRAMES_PER_S % TICKS_PER_SECOND;

    for (size_t i = 0; i < wells->balls.count; i++) {
        struct sphere *sphere = &wells->spheres[i];
        look_for_strike(layer, step, i, longest_step_px);
        if (into_frame < WELL_FRAMES_PER_S)
            take_frame(sphere, marks_at(&wells->wells, i), s);

        vec2 at = vec2_lerp(sphere->frame_ago, sphere->swing.position, (float)into_frame / TICKS_PER_SECOND);
        float flash = 1 - smoothstep(0, 40, (float)sphere->frames_since_strike);
        marks_move(&wells->balls, i, at);
        marks_move(&wells->glows, i, at);
        marks_move(&wells->sparkles, i, vec2_add_scaled(at, (vec2){-0.17f, -0.2f}, wells->balls.scale[i]));
        wells->glows.level[i] =
            approach(wells->glows.level[i], 0.4f * (1 - sphere->grip) + 0.6f * flash, 0.15f);
        wells->wells.level[i] = 0.3f + 0.7f * wells->glows.level[i];
    }
    trails_follow(&wells->trails, step->tick);
}

#define S struct sphere
static const struct layout SPHERE_LAYOUT =
    LAYOUT(S, FIELD(S, swing.position), FIELD(S, swing.velocity), FIELD(S, swing.acceleration),
           FIELD(S, frame_ago), FIELD(S, strike), FIELD(S, frames_since_strike), FIELD(S, grip));
#undef S

static void archive_state(struct layer *layer, struct archive *archive)
{
    const struct wells *wells = layer->state;
    archive_records(archive, &SPHERE_LAYOUT, wells->spheres, wells->balls.count);
    marks_archive(&wells->wells, archive);
    marks_archive(&wells->balls, archive);
    marks_archive(&wells->glows, archive);
    marks_archive(&wells->sparkles, archive);
    trails_archive(&wells->trails, archive);
}

const struct layer_type LAYER_WELLS = {
    .schema = {.name = "wells",
               .help = "Spheres that a visitor strikes with their own velocity, and that then swing about "
                       "their gravity wells.",
               .size = sizeof(struct wells_settings),
               .params = PARAMS,
               .children = PLACEMENT_CHILDREN(struct wells_settings, &OBJECT_SCHEMA),
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
