/* Eyeballs that look at the most crowded neighbourhood. The layer's objects are their pupils. */
#include "proto/base/maths.h"
#include "server/world/art/spheres.h"
#include "server/world/gaze.h"
#include "server/world/marks.h"
#include "server/world/placement.h"

#include <stdlib.h>

enum { LID_POINTS = 33, LID_RUN = 2 * LID_POINTS, BLINK_TICKS = 20, PACKING_TRIES = 80 };

/* As shares of the eyeball's radius. */
static const float IRIS_RADIUS = 0.47f;
static const float LIDS_MEET = 0.22f;

struct eye_settings {
    struct show_layer layer;
    struct placement placement;
    const struct asset *sprite;
    float size_px;
    struct color lids;
    float cell_px, ease_per_s, patience_s, blink_s;
};

struct attention {
    struct gaze gaze;
    int64_t held_ticks;
    vec2 aim;
    float wakefulness, excitement;
};

struct eyeball {
    vec2 looks_at;
    float quickness;
    int64_t blink_tick;
};

struct eye {
    struct attention *attention;
    struct eyeball *eyeballs;
    struct marks balls, pupil_centres, irises, pupils, sparkles, shadows, lids, lashes;
    const struct image *sclera, *iris;
    vec2 arc[LID_POINTS]; /* from the left corner to the right, on a unit circle */
};

#define S struct eye_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#8a4a10 #e3a63c #5fc0a8 #1c8fa8 #12467e", "normal",
                 "The iris, from the pupil outwards."),
    PLACEMENT_PARAMS(S, "random", "1", 400),
    PARAM_IMAGE(S, sprite, "sprite", "An image for the iris.", OR_FILM),
    PARAM_NUMBER(S, size_px, "size", "760", 4, 8192, "px",
                 "The size of the largest. At random, it takes the middle and the rest pack round it.",
                 REBUILDS),
    PARAM_COLOR(S, lids, "lids", "#4a3a8c", "The colour of the lids.", REBUILDS),
    PARAM_NUMBER(S, cell_px, "cell", "120", 20, MAX_STAGE_SIDE_PX, "px",
                 "A neighbourhood is 3×3 cells of this size."),
    PARAM_NUMBER(S, ease_per_s, "ease", "7", 0.1, 60, "1/s", "How quickly the gaze moves."),
    PARAM_NUMBER(S, patience_s, "patience", "1.2", 0, 60, "s", "The least time between two changes of mind."),
    PARAM_NUMBER(S, blink_s, "blink", "6", 0, 3600, "s", "The usual time between blinks. 0 for none."),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct eye_settings *s = (struct eye_settings *)element;
    return placement_finish(&s->placement, &s->layer, show, line, error);
}

/* The largest eyeball that would fit there, beside the first `count`. */
static float room_at(vec2 at, const struct placed *placed, size_t count, struct rect region)
{
    float room = lesser(lesser(at.x - region.x, region.x + region.width - at.x),
                        lesser(at.y - region.y, region.y + region.height - at.y));
    for (size_t i = 0; i < count; i++)
        room = lesser(room, vec2_distance(at, placed[i].at) - placed[i].size_px / 2);
    return greater(2 * room, 0);
}

static void pack(struct layer *layer, struct placed *placed, float size_px)
{
    struct rect region = layer->settings->region;
    placed[0].at = rect_centre(region);
    placed[0].size_px = lesser(size_px, 0.9f * lesser(region.width, region.height));
    for (size_t i = 1; i < layer->settings->object_count; i++) {
        for (int try = 0; try < PACKING_TRIES; try++) {
            vec2 at = random_point(&layer->random, region);
            float size = clamp(0.86f * room_at(at, placed, i, region), 1, 0.42f * size_px);
            if (size > placed[i].size_px)
                placed[i] = (struct placed){at, size};
        }
    }
}

static void color_eyeball(struct eye *eye, size_t i, struct placed placed)
{
    marks_move(&eye->balls, i, placed.at);
    eye->balls.scale[i] = placed.size_px;
    eye->sparkles.scale[2 * i] = placed.size_px;
    eye->sparkles.scale[2 * i + 1] = 0.4f * placed.size_px;
    for (size_t k = 0; k < LID_POINTS; k++) {
        float middle = eye->arc[k].y;
        float light = middle * (0.8f - 0.3f * eye->arc[k].x);
        size_t upper = 2 * i * LID_RUN + k;
        size_t lower = upper + LID_RUN;
        eye->lids.color[upper] = color_pack(color_shade(placed.color, 0.22f + 0.2f * light));
        eye->lids.color[upper + LID_POINTS] = color_pack(color_shade(placed.color, 0.22f + 1.15f * light));
        eye->lids.color[lower] = color_pack(color_shade(placed.color, 0.22f - 0.06f * light));
        eye->lids.color[lower + LID_POINTS] = color_pack(color_shade(placed.color, 0.22f + 0.7f * light));
        eye->shadows.color[i * LID_RUN + k] = color_pack(color_fade(color_shade(placed.color, 0.15f), 0.62f));
        eye->shadows.color[i * LID_RUN + LID_POINTS + k] =
            color_pack(color_fade(color_shade(placed.color, 0.15f), 0));
        eye->lashes.scale[i * LID_POINTS + k] = placed.size_px * middle;
        eye->lashes.color[i * LID_POINTS + k] = color_pack(color_shade(placed.color, 0.14f));
    }
}

static void create(struct layer *layer)
{
    const struct eye_settings *s = layer_settings(layer);
    size_t count = s->layer.object_count;
    struct eye *eye = layer->state = arena_array(&layer->arena, 1, sizeof *eye);
    *eye = (struct eye){layer_array(layer, 1, *eye->attention)};
    eye->eyeballs = layer_array(layer, count, *eye->eyeballs);
    eye->balls = marks_make(layer, count);
    eye->pupil_centres = marks_make(layer, count);
    eye->irises = marks_make(layer, 3 * count);
    eye->pupils = marks_make(layer, 3 * count);
    eye->sparkles = marks_make(layer, 2 * count);
    eye->shadows = marks_make(layer, LID_RUN * count);
    eye->lids = marks_make(layer, LID_RUN * (2 * count));
    eye->lashes = marks_make(layer, LID_POINTS * count);
    eye->sclera = layer_picture(layer, (struct recipe){spheres_paint_sclera});
    eye->iris = layer_picture(layer, (struct recipe){spheres_paint_iris, .palette = s->layer.palette,
                                                     .seed = random_next(&layer->random)});
    eye->attention->aim = rect_centre(s->layer.region);
    layer->objects = marks_points(&eye->pupil_centres);
    for (size_t k = 0; k < LID_POINTS; k++) {
        vec2 direction = maths_direction(0.5 * (double)k / (LID_POINTS - 1));
        eye->arc[k] = (vec2){-direction.x, fabsf(direction.y)};
    }

    struct placed *placed = placement_make(&s->placement, layer);
    float size_px = lesser(s->size_px, 0.8f * placement_spacing_px(&s->placement, s->layer.region));
    if (s->placement.place == PLACE_RANDOM && !s->placement.shape && s->placement.listed.count == 0)
        pack(layer, placed, s->size_px);
    for (size_t i = 0; i < count; i++) {
        color_eyeball(eye, i, placed_or(placed[i], size_px, s->lids));
        marks_move(&eye->pupil_centres, i, placed[i].at);
        eye->eyeballs[i] =
            (struct eyeball){placed[i].at, i ? random_between(&layer->random, 0.35f, 1) : 1, -BLINK_TICKS};
    }
    free(placed);
}

static void dress(struct layer *layer)
{
    const struct eye_settings *s = layer_settings(layer);
    const struct eye *eye = layer->state;
    layer->range_px = s->cell_px;

    struct batch aura = marks_glow(&eye->balls, 1.9f, 1);
    aura.style.ramp = tint(color_fade(s->lids, 0.8f));
    struct batch balls =
        marks_batch(&eye->balls, (struct style){.brush = BRUSH_IMAGE, .size_px = {0.99f, 0.99f}});
    balls.image = eye->sclera;

    struct batch irises =
        marks_batch(&eye->irises, (struct style){.shape = SHAPE_PANELS, .brush = BRUSH_IMAGE});
    irises.image = s->sprite ? &s->sprite->image : eye->iris;

    struct batch pupils =
        marks_batch(&eye->pupils, (struct style){.shape = SHAPE_PANELS,
                                                 .ramp = tint((struct color){0.01f, 0.01f, 0.03f, 1})});
    struct batch lashes = marks_batch(&eye->lashes, (struct style){.shape = SHAPE_STRIPS,
                                                                   .brush = BRUSH_SQUARE,
                                                                   .run = LID_POINTS,
                                                                   .size_px = {0.02f, 0.02f}});
    /* Light cannot hide light, so an added eye does without the white and the lids. */
    if (s->layer.blend == BLEND_ADD) {
        aura.style.ramp = tint(color_fade(s->lids, 0.25f));
        lashes.color = NULL;
        lashes.style.ramp = tint(color_mix(s->lids, COLOR_WHITE, 0.4f));
        layer_draw(layer, aura);
        layer_draw(layer, irises);
        layer_draw(layer, lashes);
        return;
    }
    layer_draw(layer, aura);
    layer_draw(layer, balls);
    layer_draw(layer, irises);
    layer_draw(layer, pupils);
    layer_draw(layer, marks_glow(&eye->sparkles, 0.2f, 0.75f));
    layer_draw(layer,
               marks_batch(&eye->sparkles, (struct style){.size_px = {0.05f, 0.05f}, .ramp = faint(0.9f)}));
    layer_draw(layer, marks_batch(&eye->shadows, (struct style){.shape = SHAPE_FILLS, .run = LID_RUN}));
    layer_draw(layer, marks_batch(&eye->lids, (struct style){.shape = SHAPE_FILLS, .run = LID_RUN}));
    layer_draw(layer, lashes);
}

static void attend(struct attention *attention, const struct eye_settings *s, const struct grid *grid)
{
    struct gaze held = gaze_at(grid, attention->gaze.column, attention->gaze.row);
    struct gaze best = gaze_choose(grid, attention->gaze);
    /* Judged by where it would look: even the next cell's neighbourhood may hold quite other people. */
    bool is_elsewhere = vec2_distance(best.target, held.target) > grid->cell_px / 4;
    bool is_too_soon = attention->gaze.score > 0 && held.score > 0 &&
                       attention->held_ticks < seconds_to_ticks(s->patience_s);
    attention->gaze = is_elsewhere && is_too_soon ? held : best;
    attention->held_ticks = is_elsewhere && !is_too_soon ? 0 : attention->held_ticks + 1;

    bool is_alone = attention->gaze.score == 0;
    attention->aim =
        vec2_lerp(attention->aim, is_alone ? rect_centre(s->layer.region) : attention->gaze.target,
                  1 - kept_per_tick(2 * s->ease_per_s));
    attention->wakefulness =
        approach(attention->wakefulness, is_alone ? 0.0f : 1.0f, TICK_S / (is_alone ? 5 : 0.6f));
    attention->excitement =
        approach(attention->excitement, lesser((float)attention->gaze.score / 10, 1), TICK_S / 2);
}

/* A circle on the ball, foreshortened as it turns away. `turn` is the gaze's direction, seen from the front.
 */
static void move_panel(const struct marks *panels, size_t i, vec2 centre, vec2 turn, float radius)
{
    vec2 squeeze = vec2_scale(turn, 1 / (1 + sqrtf(1 - vec2_dot(turn, turn))));
    marks_move(panels, 3 * i, centre);
    marks_move(panels, 3 * i + 1,
               vec2_add_scaled(centre, vec2_add_scaled((vec2){1, 0}, squeeze, -turn.x), radius));
    marks_move(panels, 3 * i + 2,
               vec2_add_scaled(centre, vec2_add_scaled((vec2){0, 1}, squeeze, -turn.y), radius));
}

static void move_lids(const struct eye *eye, size_t i, float openness, float turn_down)
{
    vec2 centre = marks_at(&eye->balls, i);
    float radius = eye->balls.scale[i] / 2;
    float upper = lerp(LIDS_MEET, -0.6f + 0.5f * turn_down, openness);
    float lower = lerp(LIDS_MEET, 0.66f + 0.35f * turn_down, openness);
    for (size_t k = 0; k < LID_POINTS; k++) {
        float x = centre.x + radius * eye->arc[k].x;
        float rim = radius * eye->arc[k].y;
        float almond = rim * (0.15f + 0.85f * eye->arc[k].y);
        vec2 edge = {x, centre.y + upper * almond};
        size_t first = 2 * i * LID_RUN + k;
        marks_move(&eye->lids, first, (vec2){x, centre.y - rim});
        marks_move(&eye->lids, first + LID_POINTS, edge);
        marks_move(&eye->lids, first + LID_RUN, (vec2){x, centre.y + rim});
        marks_move(&eye->lids, first + LID_RUN + LID_POINTS, (vec2){x, centre.y + lower * almond});
        marks_move(&eye->lashes, i * LID_POINTS + k, edge);
        marks_move(&eye->shadows, i * LID_RUN + k, edge);
        marks_move(&eye->shadows, i * LID_RUN + LID_POINTS + k, (vec2){x, edge.y + 0.3f * rim});
    }
}

/* A lid falls quickly and lifts slowly. */
static float openness_of(struct layer *layer, struct eyeball *eyeball, int64_t tick, float blink_s)
{
    float blinked = (float)(tick - eyeball->blink_tick) / BLINK_TICKS;
    if (blinked >= 1 && blink_s > 0)
        eyeball->blink_tick = tick + seconds_to_ticks(blink_s * random_between(&layer->random, 0.3f, 1.7f));
    return 1 - smoothstep(0, 0.3f, blinked) + smoothstep(0.35f, 1, blinked);
}

static void step(struct layer *layer, const struct step *step)
{
    const struct eye_settings *s = layer_settings(layer);
    const struct eye *eye = layer->state;
    struct attention *attention = eye->attention;
    attend(attention, s, step->grid);
    float doze = 0.42f + 0.04f * maths_sine(step_time_s(step) / 5);
    float alertness = lerp(doze, 1, smoothstep(0, 1, attention->wakefulness));
    float ease = 1 - kept_per_tick(s->ease_per_s);

    for (size_t i = 0; i < eye->balls.count; i++) {
        struct eyeball *eyeball = &eye->eyeballs[i];
        vec2 centre = marks_at(&eye->balls, i);
        float radius = eye->balls.scale[i] / 2;
        eyeball->looks_at = vec2_lerp(eyeball->looks_at, attention->gaze.score ? attention->aim : centre,
                                      ease * eyeball->quickness * (attention->gaze.score ? 1 : 0.2f));

        vec2 offset = vec2_sub(eyeball->looks_at, centre);
        float depth = 150 + radius;
        vec2 turn = vec2_scale(offset, 0.58f / sqrtf(vec2_dot(offset, offset) + depth * depth));
        vec2 pupil = vec2_add_scaled(centre, turn, 0.88f * radius);
        marks_move(&eye->pupil_centres, i, rect_clamp(layer->stage, pupil));
        move_panel(&eye->irises, i, pupil, turn, IRIS_RADIUS * radius);
        move_panel(&eye->pupils, i, pupil, turn, radius * lerp(0.16f, 0.23f, attention->excitement));
        vec2 cornea = vec2_lerp(centre, pupil, 0.8f);
        marks_move(&eye->sparkles, 2 * i, vec2_add_scaled(cornea, (vec2){-0.16f, -0.17f}, radius));
        marks_move(&eye->sparkles, 2 * i + 1, vec2_add_scaled(cornea, (vec2){0.2f, 0.16f}, radius));
        float openness = alertness * openness_of(layer, eyeball, step->tick, s->blink_s);
        move_lids(eye, i, openness, turn.y);
        eye->irises.level[3 * i] = s->layer.blend == BLEND_ADD ? openness : 1;
    }
}

#define S struct attention
static const struct layout ATTENTION_LAYOUT =
    LAYOUT(S, FIELD(S, gaze.column), FIELD(S, gaze.row), FIELD(S, gaze.score), FIELD(S, gaze.target),
           TICKS_FIELD(S, held_ticks), FIELD(S, aim), FIELD(S, wakefulness), FIELD(S, excitement));
#undef S

#define S struct eyeball
static const struct layout EYEBALL_LAYOUT =
    LAYOUT(S, FIELD(S, looks_at), FIELD(S, quickness), TICKS_FIELD(S, blink_tick));
#undef S

static void archive_state(struct layer *layer, struct archive *archive)
{
    const struct eye *eye = layer->state;
    archive_records(archive, &ATTENTION_LAYOUT, eye->attention, 1);
    archive_records(archive, &EYEBALL_LAYOUT, eye->eyeballs, eye->balls.count);
    marks_archive(&eye->balls, archive);
    marks_archive(&eye->pupil_centres, archive);
    marks_archive(&eye->irises, archive);
    marks_archive(&eye->pupils, archive);
    marks_archive(&eye->sparkles, archive);
    marks_archive(&eye->shadows, archive);
    marks_archive(&eye->lids, archive);
    marks_archive(&eye->lashes, archive);
}

const struct layer_type LAYER_EYE = {
    .schema = {.name = "eye",
               .help = "Eyeballs that look at the most crowded neighbourhood, blink, and doze when alone.",
               .size = sizeof(struct eye_settings),
               .params = PARAMS,
               .children = PLACEMENT_CHILDREN(struct eye_settings, &OBJECT_SCHEMA),
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
