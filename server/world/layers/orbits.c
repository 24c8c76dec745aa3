/* Bodies that all attract one another: one of radius R pulls with 2R × 0.99^⌈d/15⌉ px/s².
 *
 * That hardly fades with distance, so the proximity grid has nothing to cull. Visitors add energy without
 * end, so each body is also steered gently towards a station that goes round an orbit of its own. The orbit
 * alone would not do: bodies that lose energy and may slide along their orbits gather into one lump. */
#include "proto/base/maths.h"
#include "server/world/placement.h"
#include "server/world/trails.h"

#include <stdlib.h>

/* Past this many steps of decay the pull is taken to stay as it is. */
enum { DECAY_STEPS = 4096 };

static const float CATCH_UP_PER_S = 0.6f;

struct listed_body {
    struct element element;
    struct placed placed;
    vec2 velocity_px_s;
    bool is_immune;
};

struct orbits_settings {
    struct show_layer layer;
    struct placement placement;
    const struct asset *sprite;
    int suns;
    float size_px, sun_size_px, glow, trail_s;
    float gravity, decay, decay_step_px, visitor_size_px, max_speed_px_s, settle_per_s;
};

struct orbiter {
    vec2 velocity, acceleration;
    vec2 station; /* at the start, as from_centre() gives it */
    float turns_per_s;
    bool is_immune;
};

struct orbits {
    struct orbiter *bodies;
    struct marks marks;
    struct trails trails;
    float kept[DECAY_STEPS];
};

static const struct schema BODY_SCHEMA = {
    .name = "body",
    .plural = "bodies",
    .help = "One body, placed by hand.",
    .size = sizeof(struct listed_body),
    .params =
        (const struct param[]){
            PLACED_PARAMS(struct listed_body),
            PARAM_PAIR(struct listed_body, velocity_px_s, "velocity", "0 0", -10000, 10000, "px/s",
                       "Its velocity at the start."),
            PARAM_SWITCH(struct listed_body, is_immune, "immune", "no", "It pulls, but is not pulled."),
            {0},
        },
};

#define S struct orbits_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#ffe3a3 #ffab5e #f2648c #9a6bff #3fa9ff #6ff0e0", "add",
                 "The bodies, from the innermost outwards."),
    PLACEMENT_PARAMS(S, "random", "110", 1000),
    SPRITE_PARAM(S),
    PARAM_INTEGER(S, suns, "suns", "1", 0, 16, "",
                  "How many of the bodies are immune, and stand in a row across the middle.", REBUILDS),
    PARAM_NUMBER(S, size_px, "size", "9", 0.5, 2000, "px",
                 "The size of a typical body. Its pull is in proportion.", REBUILDS),
    PARAM_NUMBER(S, sun_size_px, "sun-size", "84", 0.5, 2000, "px", "The size of a sun.", REBUILDS),
    PARAM_NUMBER(S, glow, "glow", "1", 0, 1, "", "How brightly the bodies glow."),
    TRAIL_PARAM(S, "4"),
    PARAM_NUMBER(S, gravity, "gravity", "0.07", 0, 100, "", "Multiplies every pull. Classically 1."),
    PARAM_NUMBER(S, decay, "decay", "0.99", 0.5, 1, "",
                 "The share of a pull that is left after each step of distance.", REBUILDS,
                 .why_max = "a pull that grew with distance would fling bodies ever faster"),
    PARAM_NUMBER(S, decay_step_px, "decay-step", "15", 1, 10000, "px", "That step."),
    PARAM_NUMBER(S, visitor_size_px, "visitor-size", "200", 0, 10000, "px",
                 "A lone visitor pulls like a body of this size. A crowd pulls up to twice as hard."),
    PARAM_NUMBER(S, max_speed_px_s, "max-speed", "420", 1, 100000, "px/s", "No body moves faster."),
    PARAM_NUMBER(S, settle_per_s, "settle", "0.7", 0, 10, "1/s",
                 "The rate at which a body is steered back to its own orbit. Classically 0."),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct orbits_settings *s = (struct orbits_settings *)element;
    if (s->sprite) {
        schema_assume(element, "palette", "#fff");
        schema_assume(element, "blend", "normal");
        schema_assume(element, "glow", "0");
    }
    return placement_finish(&s->placement, &s->layer, show, line, error);
}

/* The acceleration towards a body of size 1. */
static vec2 attraction(const struct orbits *orbits, const struct orbits_settings *s, vec2 to_body)
{
    float distance = vec2_length(to_body);
    if (distance < 1e-6f)
        return (vec2){0, 0};
    float steps = lesser(distance / s->decay_step_px, DECAY_STEPS - 1);
    int whole_steps = (int)steps + ((float)(int)steps < steps);
    return vec2_scale(to_body, s->gravity * orbits->kept[whole_steps] / distance);
}

/* All the pulls come before any move, or the order of the list would matter. */
static void sum_pulls(const struct orbits *orbits, const struct orbits_settings *s)
{
    const struct marks *marks = &orbits->marks;
    for (size_t i = 0; i < marks->count; i++) {
        vec2 sum = {0, 0};
        for (size_t j = 0; j < i; j++) {
            vec2 pull = attraction(orbits, s, vec2_sub(marks_at(marks, j), marks_at(marks, i)));
            sum = vec2_add_scaled(sum, pull, marks->scale[j]);
            orbits->bodies[j].acceleration =
                vec2_add_scaled(orbits->bodies[j].acceleration, pull, -marks->scale[i]);
        }
        orbits->bodies[i].acceleration = sum;
    }
}

/* A place in the region, from its centre, with 1 at the middle of each side. */
static vec2 from_centre(struct rect region, vec2 at)
{
    vec2 offset = vec2_sub(at, rect_centre(region));
    return (vec2){2 * offset.x / region.width, 2 * offset.y / region.height};
}

/* That of a circular orbit under the pull that it feels, if the speed cap lets it keep up. */
static float orbital_rate(const struct orbits_settings *s, const struct orbiter *body, vec2 at)
{
    struct rect region = s->layer.region;
    float radius_px = greater(vec2_distance(at, rect_centre(region)), 1);
    float widest_px = greater(vec2_length(body->station) * greater(region.width, region.height) / 2, 1);
    return lesser(sqrtf(vec2_length(body->acceleration) / radius_px), s->max_speed_px_s / widest_px) / TAU;
}

/* The velocity that would bring it to its station, which follows an ellipse in the region's proportions. */
static vec2 orbital_velocity(const struct orbiter *body, vec2 at, struct rect region, double time_s)
{
    vec2 turn = maths_direction(time_s * (double)body->turns_per_s);
    vec2 station =
        vec2_add_scaled(vec2_scale(body->station, turn.x), vec2_perpendicular(body->station), turn.y);
    vec2 velocity = vec2_add_scaled(vec2_scale(vec2_perpendicular(station), TAU * body->turns_per_s),
                                    vec2_sub(station, from_centre(region, at)), CATCH_UP_PER_S);
    return (vec2){velocity.x * region.width / 2, velocity.y * region.height / 2};
}

static struct placed own_body(struct layer *layer, struct placed placed, size_t i, struct orbiter *body)
{
    const struct orbits_settings *s = layer_settings(layer);
    struct rect region = s->layer.region;
    if (s->placement.listed.count > 0) {
        const struct listed_body *listed = (const struct listed_body *)s->placement.listed.items[i];
        *body = (struct orbiter){.velocity = listed->velocity_px_s, .is_immune = listed->is_immune};
        placed.size_px = placed.size_px > 0 ? placed.size_px : s->size_px;
    } else if (i < (size_t)s->suns) {
        body->is_immune = true;
        placed = (struct placed){rect_at(region, ((float)i + 1) / ((float)s->suns + 1), 0.5f), s->sun_size_px,
                                 palette_at(&s->layer.palette, 0)};
    } else if (s->placement.place == PLACE_RANDOM && !s->placement.shape) {
        vec2 direction = maths_direction((double)random_between(&layer->random, 0, 1));
        vec2 place = vec2_scale(direction, random_between(&layer->random, 0.08f, 0.43f));
        placed.at = rect_at(region, 0.5f + place.x, 0.5f + place.y);
    }
    body->station = vec2_limit(from_centre(region, placed.at), 0.9f);
    float luck = random_between(&layer->random, 0, 1);
    return placed_or(placed, s->size_px * (0.5f + 1.8f * luck * luck * luck),
                     palette_at(&s->layer.palette, 1.4f * vec2_length(body->station) - 0.2f));
}

static void create(struct layer *layer)
{
    const struct orbits_settings *s = layer_settings(layer);
    size_t count = s->layer.object_count;
    struct orbits *orbits = layer->state = arena_array(&layer->arena, 1, sizeof *orbits);
    orbits->bodies = layer_array(layer, count, *orbits->bodies);
    orbits->marks = marks_make(layer, count);
    layer->objects = marks_points(&orbits->marks);
    double kept = 1;
    for (size_t i = 0; i < DECAY_STEPS; i++) {
        orbits->kept[i] = (float)kept;
        kept *= kept > 1e-9 ? (double)s->decay : 1;
    }

    struct placed *placed = placement_make(&s->placement, layer);
    for (size_t i = 0; i < count; i++) {
        struct placed body = own_body(layer, placed[i], i, &orbits->bodies[i]);
        marks_move(&orbits->marks, i, body.at);
        orbits->marks.scale[i] = body.size_px;
        orbits->marks.color[i] = color_pack(body.color);
    }
    free(placed);

    sum_pulls(orbits, s);
    for (size_t i = 0; i < count; i++) {
        struct orbiter *body = &orbits->bodies[i];
        vec2 at = marks_at(&orbits->marks, i);
        body->turns_per_s = orbital_rate(s, body, at);
        if (!body->is_immune && s->placement.listed.count == 0)
            body->velocity = orbital_velocity(body, at, s->layer.region, 0);
    }
    orbits->trails = trails_make(layer, &orbits->marks, s->trail_s);
}

static void dress(struct layer *layer)
{
    const struct orbits_settings *s = layer_settings(layer);
    const struct orbits *orbits = layer->state;
    struct batch bodies = marks_batch(&orbits->marks, (struct style){.size_px = {1, 1}});
    batch_use_sprite(&bodies, s->sprite);
    layer_draw(layer, trails_batch(&orbits->trails, 0.6f, 0.8f));
    layer_draw(layer, marks_glow(&orbits->marks, 9, 0.26f * s->glow));
    layer_draw(layer, marks_glow(&orbits->marks, 2.8f, 0.7f * s->glow));
    layer_draw(layer, bodies);
}

static void step(struct layer *layer, const struct step *step)
{
    const struct orbits_settings *s = layer_settings(layer);
    const struct orbits *orbits = layer->state;
    const struct visitors *visitors = step->visitors;
    float visitor_size = s->visitor_size_px * 2 / ((float)visitors->count + 1);
    float steering = 1 - kept_per_tick(s->settle_per_s);

    sum_pulls(orbits, s);
    for (size_t i = 0; i < orbits->marks.count; i++) {
        struct orbiter *body = &orbits->bodies[i];
        vec2 at = marks_at(&orbits->marks, i);
        if (!body->is_immune) {
            for (size_t v = 0; v < visitors->count; v++)
                body->acceleration = vec2_add_scaled(
                    body->acceleration, attraction(orbits, s, vec2_sub(visitors->items[v].position_px, at)),
                    visitor_size);
            body->velocity = vec2_lerp(
                body->velocity, orbital_velocity(body, at, s->layer.region, step_time_s(step)), steering);
            body->velocity =
                vec2_limit(vec2_add_scaled(body->velocity, body->acceleration, TICK_S), s->max_speed_px_s);
        }
        at = vec2_add_scaled(at, body->velocity, TICK_S);
        rect_bounce(s->layer.region, &at, &body->velocity);
        marks_move(&orbits->marks, i, at);
    }
    trails_follow(&orbits->trails, step->tick);
}

#define S struct orbiter
static const struct layout BODY_LAYOUT =
    LAYOUT(S, FIELD(S, velocity), FIELD(S, acceleration), FIELD(S, station), FIELD(S, turns_per_s),
           FIELD(S, is_immune));
#undef S

static void archive_state(struct layer *layer, struct archive *archive)
{
    const struct orbits *orbits = layer->state;
    archive_records(archive, &BODY_LAYOUT, orbits->bodies, orbits->marks.count);
    marks_archive(&orbits->marks, archive);
    trails_archive(&orbits->trails, archive);
}

const struct layer_type LAYER_ORBITS = {
    .schema = {.name = "orbits",
               .help = "Bodies that all attract one another and leave trails. Visitors pull too.",
               .size = sizeof(struct orbits_settings),
               .params = PARAMS,
               .children = PLACEMENT_CHILDREN(struct orbits_settings, &BODY_SCHEMA),
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
