/* Paul Lewis's spring wave: each point is tied to its two neighbours and, weakly, to the level.
 * The layer's objects are those points, a surface at a time from the back. */
#include "proto/base/maths.h"
#include "server/world/marks.h"

enum {
    MAX_SURFACES = (LAYER_MAX_BATCHES - 1) / 2, /* each has a body and a crest */
    CURVE_POINTS = 161,
    CREST = 2 * CURVE_POINTS,
    SURFACE_MARKS = 4 * CURVE_POINTS,

    DROPS = 640,
    DROPS_PER_SPLASH = 18,
    DROP_TICKS = 70,
    SPLASH_PAUSE_TICKS = 40
};

static const float DROP_GRAVITY_PX_S2 = 420;
static const float LEAST_SPLASH_PX_S = 8;

struct wave_settings {
    struct show_layer layer;
    int count, points;
    float level, stiffness_per_s2, anchor, damping_per_s;
    float splash, max_splash_px_s, swell_px, spray;
};

/* Which side of one surface the visitor in one slot is on. */
struct bather {
    int64_t visitor, splash_tick;
    bool is_under;
};

struct drop {
    vec2 velocity;
    int ticks_left;
};

struct wave {
    float *heights, *speeds;
    struct bather *bathers;
    struct drop *drops;
    size_t next_drop;
    struct marks points, bodies,
        spray; /* each surface has two outlines in `bodies`: its shadow, then itself */
};

#define S struct wave_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#ffb98a #e0769a #7d63c4 #2a7fb8 #14668c #0d3d5e", "normal",
                 "The surfaces, from the back to the front."),
    PARAM_INTEGER(S, count, "count", "6", 1, MAX_SURFACES, "", "How many surfaces share the depth.",
                  REBUILDS),
    PARAM_INTEGER(S, points, "points", "41", 5, 2000, "", "Springs across each.", REBUILDS),
    PARAM_NUMBER(S, level, "level", "0.34", 0, 1, "", "How far down the region the first surface rests."),
    PARAM_NUMBER(S, stiffness_per_s2, "stiffness", "36", 0, 10000, "1/s²",
                 "Of the springs, for their mass. Classically 106.46."),
    PARAM_NUMBER(S, anchor, "anchor", "0.0666667", 0.001, 10, "",
                 "The pull back to the level, as a share of the stiffness."),
    PARAM_NUMBER(S, damping_per_s, "damping", "1.1", 0.01, 100, "1/s",
                 "The rate at which speed decays. Classically 1.608."),
    PARAM_NUMBER(S, splash, "splash", "14", 0, 1000, "",
                 "A splash is this many times a visitor's vertical speed. Classically 1."),
    PARAM_NUMBER(S, max_splash_px_s, "max-splash", "1230", 1, 100000, "px/s", "No splash is greater."),
    PARAM_NUMBER(S, swell_px, "swell", "18", 0, 1000, "px",
                 "The height of the gentle waves that are always there."),
    PARAM_NUMBER(S, spray, "spray", "1", 0, 1, "", "How brightly the drops of a splash show."),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct wave_settings *s = (struct wave_settings *)element;
    return show_layer_finish(&s->layer, show, s->count * s->points, error);
}

static bool settle(struct element *element, struct show *show, int *line, struct error *error)
{
    const struct wave_settings *s = (const struct wave_settings *)element;
    /* The quickest mode has λ = (4 + anchor) k h², and grows unless λ < 2 (1 + kept). */
    float limit = 2 * (1 + kept_per_tick(s->damping_per_s)) / ((4 + s->anchor) * TICK_S * TICK_S);
    if (s->stiffness_per_s2 >= limit)
        return error_set(error,
                         "<wave>: with this anchor and damping, a stiffness of %.0f or more is unstable: "
                         "ripples would grow in every tick",
                         (double)ceilf(limit));
    return true;
}

static float rest_y(const struct wave_settings *s, size_t surface)
{
    return rect_at(s->layer.region, 0, lerp(s->level, 1, (float)surface / (float)s->count)).y;
}

/* Quadratic curves between midpoints, with the points as their controls. */
static float height_at(const float *heights, int count, float across)
{
    float position = clamp(across, 0, 1) * (float)(count - 1);
    int i = (int)(position + 0.5f);
    float t = position - (float)i + 0.5f;
    float before = (heights[i > 0 ? i - 1 : 0] + heights[i]) / 2;
    float after = (heights[i < count - 1 ? i + 1 : i] + heights[i]) / 2;
    return lerp(lerp(before, heights[i], t), lerp(heights[i], after, t), t);
}

static void move_surface(const struct wave *wave, const struct wave_settings *s, size_t surface,
                         double time_s)
{
    struct rect region = s->layer.region;
    const float *heights = wave->heights + surface * (size_t)s->points;
    for (int i = 0; i < s->points; i++)
        marks_move(
            &wave->points, surface * (size_t)s->points + (size_t)i,
            (vec2){rect_at(region, (float)i / (float)(s->points - 1), 0).x, rest_y(s, surface) + heights[i]});

    /* The swell is two trains of waves that run opposite ways, and is larger in front. */
    float nearness = 0.55f + 0.9f * (float)surface / (float)s->count;
    double turns_per_point = (double)(region.width / (CURVE_POINTS - 1) / (560 * nearness));
    vec2 trains[] = {maths_direction(time_s / 7 + 0.37 * (double)surface),
                     maths_direction(0.61 * (double)surface - time_s / 5.3)};
    const vec2 steps[] = {maths_direction(turns_per_point * 0.7), maths_direction(turns_per_point * 1.23)};
    for (size_t i = 0, first = surface * SURFACE_MARKS; i < CURVE_POINTS; i++) {
        float across = (float)i / (CURVE_POINTS - 1);
        float y = rest_y(s, surface) + height_at(heights, s->points, across) +
                  s->swell_px * nearness * (trains[0].y + 0.5f * trains[1].y);
        vec2 top = rect_clamp(region, (vec2){region.x + across * region.width, y});
        marks_move(&wave->bodies, first + i,
                   rect_clamp(region, (vec2){top.x, top.y - 0.07f * region.height}));
        marks_move(&wave->bodies, first + CURVE_POINTS + i, top);
        marks_move(&wave->bodies, first + CREST + i, top);
        /* Only down to the surface in front, which has moved already and will hide the rest. */
        bool is_front = surface + 1 == (size_t)s->count;
        float bottom =
            is_front ? INFINITY : greater(top.y, wave->bodies.y[first + SURFACE_MARKS + CREST + i] + 1);
        marks_move(&wave->bodies, first + CREST + CURVE_POINTS + i,
                   rect_clamp(region, (vec2){top.x, bottom}));
        trains[0] = vec2_turn(trains[0], steps[0]);
        trains[1] = vec2_turn(trains[1], steps[1]);
    }
}

static void create(struct layer *layer)
{
    const struct wave_settings *s = layer_settings(layer);
    size_t count = (size_t)s->count;
    struct wave *wave = layer->state = arena_array(&layer->arena, 1, sizeof *wave);
    wave->heights = layer_array(layer, s->layer.object_count, float);
    wave->speeds = layer_array(layer, s->layer.object_count, float);
    wave->bathers = layer_array(layer, count * MAX_NODES, *wave->bathers);
    wave->drops = layer_array(layer, DROPS, *wave->drops);
    wave->points = marks_make(layer, s->layer.object_count);
    wave->bodies = marks_make(layer, count * SURFACE_MARKS);
    wave->spray = marks_make(layer, DROPS);
    layer->objects = marks_points(&wave->points);

    for (size_t surface = count; surface-- > 0;) {
        struct color color = palette_at(&s->layer.palette, (float)surface / greater((float)count - 1, 1));
        struct color shadow = color_fade(color_shade(color, 0.25f), surface > 0 ? 0.45f : 0);
        const struct color bands[] = {color_fade(shadow, 0), shadow, color, color_shade(color, 0.72f)};
        for (size_t i = 0; i < SURFACE_MARKS; i++)
            wave->bodies.color[surface * SURFACE_MARKS + i] = color_pack(bands[i / CURVE_POINTS]);
        move_surface(wave, s, surface, 0);
    }
    for (size_t i = 0; i < DROPS; i++) {
        wave->spray.scale[i] = random_between(&layer->random, 6, 15);
        wave->spray.level[i] = 0;
    }
}

static void dress(struct layer *layer)
{
    const struct wave_settings *s = layer_settings(layer);
    const struct wave *wave = layer->state;
    struct batch body =
        marks_batch(&wave->bodies, (struct style){.shape = SHAPE_FILLS, .run = 2 * CURVE_POINTS});
    for (size_t surface = 0; surface < (size_t)s->count; surface++) {
        struct batch crest = batch_part(body, surface * SURFACE_MARKS + CREST, CURVE_POINTS);
        crest.style = (struct style){.shape = SHAPE_STRIPS,
                                     .brush = BRUSH_GLOW,
                                     .blend = BLEND_ADD,
                                     .run = CURVE_POINTS,
                                     .size_px = {5, 5},
                                     .stir_speed_px_s = 160,
                                     .ramp = {{{1, 1, 1, 0.22f}, {0.85f, 1, 1, 0.9f}}, 2}};
        crest.color = NULL;
        layer_draw(layer, batch_part(body, surface * SURFACE_MARKS, SURFACE_MARKS));
        layer_draw(layer, crest);
    }
    struct batch spray = marks_glow(&wave->spray, 1, s->spray);
    spray.style.streak_s = 0.04f;
    spray.style.jump_px = 20;
    layer_draw(layer, spray);
}

static void throw_spray(struct layer *layer, vec2 at, float strength)
{
    struct wave *wave = layer->state;
    for (int n = 0; n < DROPS_PER_SPLASH; n++) {
        size_t i = wave->next_drop = (wave->next_drop + 1) % DROPS;
        vec2 throw = random_point(&layer->random, (struct rect){-110, -330, 220, 230});
        wave->drops[i] = (struct drop){vec2_scale(throw, 0.35f + 0.65f * strength), DROP_TICKS};
        marks_move(&wave->spray, i, (vec2){at.x + 0.15f * throw.x, at.y});
    }
}

static void splash(struct layer *layer, const struct step *step, size_t surface,
                   const struct visitor *visitor)
{
    static const float shares[] = {1.0f / 6, 1.0f / 5, 1.0f / 3, 1.0f / 5, 1.0f / 6};
    const struct wave_settings *s = layer_settings(layer);
    const struct wave *wave = layer->state;
    float speed = clamp(s->splash * visitor->velocity_px_s.y, -s->max_splash_px_s, s->max_splash_px_s);
    int nearest =
        (int)((visitor->position_px.x - s->layer.region.x) / s->layer.region.width * (float)(s->points - 1) +
              0.5f);
    for (int i = nearest - 2; i <= nearest + 2; i++)
        if (i >= 0 && i < s->points)
            wave->speeds[surface * (size_t)s->points + (size_t)i] = speed * shares[i - nearest + 2];
    throw_spray(layer, visitor->position_px, fabsf(speed) / s->max_splash_px_s);
    layer_report_hit(layer, step, visitor->position_px, fabsf(speed) / s->max_splash_px_s);
}

static void watch_crossings(struct layer *layer, const struct step *step, size_t surface)
{
    const struct wave *wave = layer->state;
    struct rect region = layer->settings->region;
    for (size_t v = 0; v < step->visitors->count; v++) {
        const struct visitor *visitor = &step->visitors->items[v];
        struct bather *bather = &wave->bathers[surface * MAX_NODES + (size_t)visitor->slot];
        float across = (visitor->position_px.x - region.x) / region.width;
        bool is_under = visitor->position_px.y >
                        height_at(wave->bodies.y + surface * SURFACE_MARKS + CREST, CURVE_POINTS, across);
        if (bather->visitor != visitor->number)
            *bather = (struct bather){visitor->number, step->tick - SPLASH_PAUSE_TICKS, is_under};

        /* Water that washes over somebody is no splash, and nor is the rebound of their own. */
        float speed_through = is_under ? visitor->velocity_px_s.y : -visitor->velocity_px_s.y;
        if (is_under != bather->is_under && speed_through > LEAST_SPLASH_PX_S && across >= 0 && across <= 1 &&
            step->tick - bather->splash_tick >= SPLASH_PAUSE_TICKS) {
            bather->splash_tick = step->tick;
            splash(layer, step, surface, visitor);
        }
        bather->is_under = is_under;
    }
}

static void ripple(const struct wave *wave, const struct wave_settings *s, size_t surface)
{
    float *u = wave->heights + surface * (size_t)s->points;
    float *v = wave->speeds + surface * (size_t)s->points;
    for (int i = 0; i < s->points; i++) {
        float left = i > 0 ? u[i - 1] - u[i] : 0;
        float right = i < s->points - 1 ? u[i + 1] - u[i] : 0;
        v[i] += s->stiffness_per_s2 * (left + right - s->anchor * u[i]) * TICK_S;
    }
    float kept = kept_per_tick(s->damping_per_s);
    float top = s->layer.region.y - rest_y(s, surface);
    for (int i = 0; i < s->points; i++) {
        u[i] = clamp(u[i] + v[i] * TICK_S, top, top + s->layer.region.height);
        v[i] *= kept;
        /* Long before they could become subnormal, and slow. */
        if (fabsf(u[i]) + fabsf(v[i]) < 1e-12f)
            u[i] = v[i] = 0;
    }
}

static void fly_spray(const struct wave *wave)
{
    for (size_t i = 0; i < DROPS; i++) {
        struct drop *drop = &wave->drops[i];
        if (drop->ticks_left == 0)
            continue;
        drop->velocity.y += DROP_GRAVITY_PX_S2 * TICK_S;
        marks_move(&wave->spray, i, vec2_add_scaled(marks_at(&wave->spray, i), drop->velocity, TICK_S));
        wave->spray.level[i] =
            drop->ticks_left == DROP_TICKS ? 0 : (float)(drop->ticks_left - 1) / DROP_TICKS;
        drop->ticks_left--;
    }
}

static void step(struct layer *layer, const struct step *step)
{
    const struct wave_settings *s = layer_settings(layer);
    for (size_t surface = (size_t)s->count; surface-- > 0;) {
        watch_crossings(layer, step, surface);
        ripple(layer->state, s, surface);
        move_surface(layer->state, s, surface, step_time_s(step));
    }
    fly_spray(layer->state);
}

#define S struct bather
static const struct layout BATHER_LAYOUT =
    LAYOUT(S, FIELD(S, visitor), TICKS_FIELD(S, splash_tick), FIELD(S, is_under));
#undef S

#define S struct drop
static const struct layout DROP_LAYOUT = LAYOUT(S, FIELD(S, velocity), FIELD(S, ticks_left));
#undef S

static void archive_state(struct layer *layer, struct archive *archive)
{
    const struct wave_settings *s = layer_settings(layer);
    struct wave *wave = layer->state;
    archive_array(archive, wave->heights, wave->points.count);
    archive_array(archive, wave->speeds, wave->points.count);
    archive_records(archive, &BATHER_LAYOUT, wave->bathers, (size_t)s->count * MAX_NODES);
    archive_records(archive, &DROP_LAYOUT, wave->drops, DROPS);
    archive_value(archive, wave->next_drop);
    marks_archive(&wave->points, archive);
    marks_archive(&wave->bodies, archive);
    marks_archive(&wave->spray, archive);
}

const struct layer_type LAYER_WAVE = {
    .schema = {.name = "wave",
               .help = "Surfaces of water, one behind another, splashed by visitors who cross them.",
               .size = sizeof(struct wave_settings),
               .params = PARAMS,
               .finish = finish,
               .settle = settle},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
