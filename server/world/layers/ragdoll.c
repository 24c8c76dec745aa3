/* Verlet points and sticks: marionettes, ropes of beads, cloth and balls. The layer's objects are the points,
 * those of the ropes first, then of the cloths, the figures and the balls. */
#include "server/world/art/spheres.h"
#include "server/world/marks.h"
#include "server/world/placement.h"
#include "server/world/scoot.h"
#include "server/world/verlet.h"

enum kind { ROPE, CLOTH, FIGURE, BALL, KIND_COUNT };
enum { MAX_OF_A_KIND = 200, ROPE_POINTS = 14, CLOTH_COLUMNS = 9, CLOTH_ROWS = 14, HIT_PAUSE_TICKS = 60 };
enum doll_joint {
    HOOK,
    HEAD,
    NECK,
    HIP,
    L_ELBOW,
    L_HAND,
    R_ELBOW,
    R_HAND,
    L_KNEE,
    L_FOOT,
    R_KNEE,
    R_FOOT,
    L_HOOK,
    R_HOOK,
    DOLL_JOINTS
};

/* A figure of height 1, from its head. */
static const vec2 POSE[DOLL_JOINTS] = {
    [NECK] = {0, 0.14f},        [HIP] = {0, 0.45f},         [L_ELBOW] = {-0.17f, 0.25f},
    [L_HAND] = {-0.32f, 0.15f}, [R_ELBOW] = {0.14f, 0.29f}, [R_HAND] = {0.3f, 0.36f},
    [L_KNEE] = {-0.08f, 0.7f},  [L_FOOT] = {-0.1f, 0.95f},  [R_KNEE] = {0.08f, 0.7f},
    [R_FOOT] = {0.1f, 0.95f},   [L_HOOK] = {-0.36f},        [R_HOOK] = {0.36f},
};
/* From the back, with the width of each end. */
static const struct bone {
    enum doll_joint from, to;
    float from_width, to_width, light;
} BONES[] = {
    {HIP, L_KNEE, 0.085f, 0.058f, 0.72f}, {L_KNEE, L_FOOT, 0.058f, 0.03f, 0.72f},
    {NECK, L_ELBOW, 0.06f, 0.044f, 0.8f}, {L_ELBOW, L_HAND, 0.044f, 0.026f, 0.8f},
    {HIP, R_KNEE, 0.085f, 0.058f, 0.88f}, {R_KNEE, R_FOOT, 0.058f, 0.03f, 0.88f},
    {NECK, R_ELBOW, 0.06f, 0.044f, 0.9f}, {R_ELBOW, R_HAND, 0.044f, 0.026f, 0.9f},
    {NECK, HIP, 0.125f, 0.095f, 1},       {HEAD, HEAD, 0.135f, 0.135f, 1},
};
/* These keep it from folding into a knot. */
static const enum doll_joint STRUTS[][2] = {{HEAD, HIP},      {L_ELBOW, R_ELBOW}, {L_KNEE, R_KNEE},
                                            {L_FOOT, R_FOOT}, {NECK, L_KNEE},     {NECK, R_KNEE},
                                            {HIP, L_FOOT},    {HIP, R_FOOT}};
static const enum doll_joint STRINGS[][2] = {{HOOK, HEAD}, {L_HOOK, L_HAND}, {R_HOOK, R_HAND}};

static const size_t POINTS_OF[KIND_COUNT] = {ROPE_POINTS, (size_t)CLOTH_COLUMNS *CLOTH_ROWS, DOLL_JOINTS, 1};

struct toy {
    struct element element;
    struct placed placed;
    vec2 to;
    enum { PINS_NONE, PINS_ONE, PINS_ALL } pins;
};

struct ragdoll_settings {
    struct show_layer layer;
    int counts[KIND_COUNT];
    struct list listed[KIND_COUNT];
    const struct asset *sprite;
    struct scoot_settings scoot;
    float lift_px_s2, gravity_px_s2, breeze_px_s2, drag_per_s, bounce, max_speed_px_s;
    int passes;
};

/* Marks that follow points. */
enum drawing { THREADS, BEADS, FABRIC, CORDS, LIMBS, BALLS, DRAWING_COUNT };

struct ragdoll {
    struct verlet_point *points;
    struct verlet_stick *sticks;
    size_t first_of[KIND_COUNT + 1], point_count, stick_count;
    int64_t *quiet_until; /* for each figure: the tick before which a push is not a new hit */
    struct marks positions, drawings[DRAWING_COUNT];
    uint32_t *followed[DRAWING_COUNT];
    size_t drawn[DRAWING_COUNT];
    const struct image *pearl;
};

#define TOY_PARAMS(default_pins, pins_help) \
    PLACED_PARAMS(struct toy), PARAM_CHOICE(struct toy, pins, "pins", default_pins, "none|one|all", pins_help)
#define TO_PARAM(help) PARAM_PAIR(struct toy, to, "to", PARAM_REQUIRED, 0, MAX_STAGE_SIDE_PX, "px", help)

static const struct schema TOY_SCHEMAS[KIND_COUNT] = {
    {"rope", "A rope of beads, whose size it gives.", sizeof(struct toy),
     (const struct param[]){TOY_PARAMS("one", "Its first end, or both."), TO_PARAM("Its other end."), {0}}},
    {"cloth", "A cloth, from its top left corner.", sizeof(struct toy),
     (const struct param[]){
         TOY_PARAMS("all", "That corner, or its whole top edge."), TO_PARAM("The opposite corner."), {0}}},
    {"figure", "A marionette, placed by its head. Its size is its height.", sizeof(struct toy),
     (const struct param[]){TOY_PARAMS("all", "It hangs by its head, or by its hands too."), {0}}},
    {"ball", "A ball.", sizeof(struct toy),
     (const struct param[]){TOY_PARAMS("none", "A pinned ball is an obstacle to the others."), {0}}},
};

#define S struct ragdoll_settings
#define COUNT_PARAM(kind, name, usual)                                                                       \
    PARAM_INTEGER(S, counts[kind], name, PARAM_AUTO, 0, MAX_OF_A_KIND, "",                                   \
                  "How many, in a row. auto is " usual ", fewer in portrait, or none if any toy is listed.", \
                  REBUILDS)
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#ff6b57 #ffb347 #f7ead0 #5fd0c0 #5b8def #c084fc", "normal",
                 "The toys, from left to right."),
    COUNT_PARAM(FIGURE, "figures", "5"),
    COUNT_PARAM(ROPE, "ropes", "36"),
    COUNT_PARAM(CLOTH, "cloths", "4"),
    COUNT_PARAM(BALL, "balls", "22"),
    PARAM_IMAGE(S, sprite, "sprite", "An image to draw the balls with."),
    SCOOT_PARAMS(S, "push", "240", "130"),
    PARAM_NUMBER(S, lift_px_s2, "lift", "800", 0, 100000, "px/s²",
                 "The updraught at a visitor, which fades to nothing at their range."),
    PARAM_NUMBER(S, gravity_px_s2, "gravity", "450", -10000, 10000, "px/s²", "Downwards."),
    PARAM_NUMBER(S, breeze_px_s2, "breeze", "22", 0, 10000, "px/s²", "A changing wind."),
    PARAM_NUMBER(S, drag_per_s, "drag", "0.7", 0, 100, "1/s", "The rate at which speed decays."),
    PARAM_NUMBER(S, bounce, "bounce", "0.6", 0, 1, "", "The share of its speed that a ball keeps at a wall.",
                 .why_max = "a ball would gain energy at every bounce"),
    PARAM_NUMBER(S, max_speed_px_s, "max-speed", "1200", 1, 100000, "px/s", "No point is thrown faster."),
    PARAM_INTEGER(S, passes, "passes", "8", 1, 64, "", "More make sticks stretch less."),
    {0},
};
#undef S
#undef COUNT_PARAM

static const struct child CHILDREN[] = {
    {&TOY_SCHEMAS[FIGURE], offsetof(struct ragdoll_settings, listed[FIGURE]), MAX_OF_A_KIND},
    {&TOY_SCHEMAS[ROPE], offsetof(struct ragdoll_settings, listed[ROPE]), MAX_OF_A_KIND},
    {&TOY_SCHEMAS[CLOTH], offsetof(struct ragdoll_settings, listed[CLOTH]), MAX_OF_A_KIND},
    {&TOY_SCHEMAS[BALL], offsetof(struct ragdoll_settings, listed[BALL]), MAX_OF_A_KIND},
    {0},
};

static size_t count_of(const struct ragdoll_settings *s, enum kind kind)
{
    return (size_t)s->counts[kind] + s->listed[kind].count;
}

static bool is_tall(struct rect region)
{
    return region.height > region.width;
}

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    static const int usual[KIND_COUNT] = {[ROPE] = 36, [CLOTH] = 4, [FIGURE] = 5, [BALL] = 22};
    static const int fewer[KIND_COUNT] = {[ROPE] = 24, [CLOTH] = 2, [FIGURE] = 3, [BALL] = 14};
    struct ragdoll_settings *s = (struct ragdoll_settings *)element;
    struct rect region = show_layer_region(&s->layer, show);
    bool any_is_listed = false;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        for (size_t i = 0; i < s->listed[kind].count; i++) {
            const struct toy *toy = (const struct toy *)s->listed[kind].items[i];
            if (!placement_check(&toy->element, toy->placed.at, region, line, error) ||
                (kind <= CLOTH && !placement_check(&toy->element, toy->to, region, line, error)))
                return false;
            any_is_listed = true;
        }
    }
    size_t points = 0;
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (s->counts[kind] == VALUE_AUTO)
            s->counts[kind] = any_is_listed ? 0 : (is_tall(region) ? fewer : usual)[kind];
        points += count_of(s, kind) * POINTS_OF[kind];
    }
    return show_layer_finish(&s->layer, show, (double)points, error);
}

static uint32_t add_point(struct ragdoll *doll, vec2 at, float lightness, float radius)
{
    doll->points[doll->point_count] = (struct verlet_point){at, at, lightness, radius};
    return (uint32_t)doll->point_count++;
}

/* Its length is `slack` times the distance that it starts with. */
static void add_stick(struct ragdoll *doll, uint32_t a, uint32_t b, unsigned kind, float slack)
{
    doll->sticks[doll->stick_count++] = (struct verlet_stick){
        a, b, slack * vec2_distance(doll->points[a].position, doll->points[b].position), kind};
}

static void add_mark(struct ragdoll *doll, enum drawing drawing, uint32_t point, float size_px,
                     struct color color)
{
    size_t i = doll->drawn[drawing]++;
    doll->followed[drawing][i] = point;
    doll->drawings[drawing].scale[i] = size_px;
    doll->drawings[drawing].color[i] = color_pack(color);
}

static void add_rope(struct ragdoll *doll, const struct toy *toy, struct rect region)
{
    for (uint32_t i = 0; i < ROPE_POINTS; i++) {
        float along = (float)i / (ROPE_POINTS - 1);
        bool is_last = i == ROPE_POINTS - 1;
        bool is_pinned = i == 0 ? toy->pins != PINS_NONE : is_last && toy->pins == PINS_ALL;
        uint32_t point =
            add_point(doll, vec2_lerp(toy->placed.at, toy->to, along), is_pinned ? 0.0f : 1.0f, 0);
        if (i > 0)
            add_stick(doll, point - 1, point, STICK_RIGID, toy->pins == PINS_ALL ? 1.1f : 1);
        add_mark(doll, THREADS, point, 1, toy->placed.color);
        add_mark(doll, BEADS, point, toy->placed.size_px * (is_last ? 1.8f : 0.35f + 0.65f * along),
                 toy->placed.color);
    }
}

static void add_cloth(struct ragdoll *doll, const struct toy *toy, struct rect region)
{
    struct rect area = {toy->placed.at.x, toy->placed.at.y, toy->to.x - toy->placed.at.x,
                        toy->to.y - toy->placed.at.y};
    uint32_t first = (uint32_t)doll->point_count;
    for (uint32_t row = 0; row < CLOTH_ROWS; row++) {
        for (uint32_t column = 0; column < CLOTH_COLUMNS; column++) {
            bool is_pinned = row == 0 && (toy->pins == PINS_ALL || (toy->pins == PINS_ONE && column == 0));
            uint32_t point = add_point(
                doll, rect_at(area, (float)column / (CLOTH_COLUMNS - 1), (float)row / (CLOTH_ROWS - 1)),
                is_pinned ? 0.0f : 1.0f, 0);
            if (row > 0)
                add_stick(doll, point - CLOTH_COLUMNS, point, STICK_RIGID, 1);
            if (column > 0)
                add_stick(doll, point - 1, point, STICK_STRING, 1);
        }
    }
    /* It is drawn as ribbons, each lit on one side like a pleat, and sheer towards the hem. */
    for (uint32_t side = 0; side < 2 * (CLOTH_COLUMNS - 1); side++)
        for (uint32_t row = 0; row < CLOTH_ROWS; row++)
            add_mark(doll, FABRIC, first + row * CLOTH_COLUMNS + (side + 1) / 2, 1,
                     color_fade(color_shade(toy->placed.color, side / 2 % 2 == side % 2 ? 1 : 0.6f),
                                0.2f + 0.45f * (float)row / CLOTH_ROWS));
}

static void add_figure(struct ragdoll *doll, const struct toy *toy, struct rect region)
{
    float height = toy->placed.size_px;
    uint32_t first = (uint32_t)doll->point_count;
    float facing = first % (2 * DOLL_JOINTS) < DOLL_JOINTS ? 1 : -1;
    for (enum doll_joint joint = 0; joint < DOLL_JOINTS; joint++) {
        bool is_hook = joint == HOOK || joint >= L_HOOK;
        vec2 at = vec2_add_scaled(toy->placed.at, (vec2){facing * POSE[joint].x, POSE[joint].y}, height);
        add_point(doll, rect_clamp(region, (vec2){at.x, is_hook ? region.y : at.y}), is_hook ? 0 : 0.5f,
                  is_hook ? 0 : 0.04f * height);
    }
    for (size_t i = 0; i < COUNT_OF(STRINGS); i++) {
        bool is_tied = toy->pins == PINS_ALL || (toy->pins == PINS_ONE && i == 0);
        if (is_tied)
            add_stick(doll, first + STRINGS[i][0], first + STRINGS[i][1], STICK_STRING, 1);
        for (size_t end = 0; end < 2; end++)
            add_mark(doll, CORDS, first + STRINGS[i][end], 1,
                     color_fade(COLOR_WHITE, is_tied ? 0.1f + 0.3f * (float)end : 0));
    }
    add_stick(doll, first + HEAD, first + NECK, STICK_RIGID, 1);
    for (const struct bone *bone = BONES; bone < BONES + COUNT_OF(BONES); bone++) {
        add_stick(doll, first + bone->from, first + bone->to, STICK_RIGID, 1);
        add_mark(doll, LIMBS, first + bone->from, bone->from_width * height,
                 color_shade(toy->placed.color, bone->light));
        add_mark(doll, LIMBS, first + bone->to, bone->to_width * height,
                 color_shade(toy->placed.color, bone->light));
    }
    for (size_t i = 0; i < COUNT_OF(STRUTS); i++)
        add_stick(doll, first + STRUTS[i][0], first + STRUTS[i][1], STICK_STRUT, i == 0 ? 0.97f : 0.8f);
}

static void add_ball(struct ragdoll *doll, const struct toy *toy, struct rect region)
{
    add_mark(doll, BALLS,
             add_point(doll, toy->placed.at, toy->pins == PINS_NONE ? 1.0f : 0.0f, toy->placed.size_px / 2),
             toy->placed.size_px, toy->placed.color);
}

/* Toy `i` of a kind: from the row that its count asks for, and then from the list. */
static struct toy toy_at(struct layer *layer, enum kind kind, size_t i)
{
    const struct ragdoll_settings *s = layer_settings(layer);
    struct rect region = s->layer.region;
    float count = (float)s->counts[kind];
    float across = ((float)i + 0.5f) / greater(count, 1);
    float luck = random_between(&layer->random, 0, 1);
    struct toy toy = {.pins = PINS_ALL};
    /* Each row is spread across the region, so a tall one must not make its toys any larger. */
    float size_px =
        lesser(region.height, region.width) *
        (const float[]){[ROPE] = 0.009f, [FIGURE] = 0.42f, [BALL] = 0.035f + 0.05f * luck * luck}[kind];

    if (i >= (size_t)s->counts[kind]) {
        toy = *(const struct toy *)s->listed[kind].items[i - (size_t)s->counts[kind]];
    } else if (kind == ROPE) {
        toy = (struct toy){
            .placed.at = rect_at(region, across, 0),
            .to = rect_at(region, across, 0.6f + 0.16f * maths_sine(2 * (double)across) + 0.08f * luck),
            .pins = PINS_ONE};
    } else if (kind == CLOTH) {
        across = ((float)i + 1) / (count + 1);
        toy.placed.at = rect_at(region, across - 0.24f / (count + 1), 0);
        toy.to = rect_at(region, across + 0.24f / (count + 1), 0.38f + 0.1f * luck);
    } else if (kind == FIGURE) {
        toy.placed.at = rect_at(region, across,
                                is_tall(region) ? 0.2f + 0.13f * (float)(2 * i % 5)
                                : i % 2         ? 0.3f
                                                : 0.39f);
    } else {
        toy = (struct toy){.placed.at = rect_at(region, across, 0.85f + 0.08f * luck)};
    }
    toy.placed =
        placed_or(toy.placed, size_px,
                  palette_at(&s->layer.palette, 1.2f * (toy.placed.at.x - region.x) / region.width - 0.1f));
    return toy;
}

static void move_marks(const struct ragdoll *doll)
{
    for (size_t i = 0; i < doll->point_count; i++)
        marks_move(&doll->positions, i, doll->points[i].position);
    for (enum drawing drawing = 0; drawing < DRAWING_COUNT; drawing++)
        for (size_t i = 0; i < doll->drawn[drawing]; i++)
            marks_move(&doll->drawings[drawing], i, doll->points[doll->followed[drawing][i]].position);
}

static void create(struct layer *layer)
{
    static void (*const add[KIND_COUNT])(struct ragdoll *, const struct toy *,
                                         struct rect) = {add_rope, add_cloth, add_figure, add_ball};
    const struct ragdoll_settings *s = layer_settings(layer);
    struct ragdoll *doll = layer->state = arena_array(&layer->arena, 1, sizeof *doll);
    doll->points = layer_array(layer, s->layer.object_count, *doll->points);
    doll->sticks = arena_array(&layer->arena, 2 * s->layer.object_count, sizeof *doll->sticks);
    doll->quiet_until = layer_array(layer, count_of(s, FIGURE), *doll->quiet_until);
    doll->positions = marks_make(layer, s->layer.object_count);
    doll->pearl = layer_picture(layer, (struct recipe){spheres_paint_pearl});
    layer->objects = marks_points(&doll->positions);

    const size_t marks[DRAWING_COUNT] = {
        [THREADS] = count_of(s, ROPE) * ROPE_POINTS,
        [BEADS] = count_of(s, ROPE) * ROPE_POINTS,
        [FABRIC] = count_of(s, CLOTH) * 2 * (CLOTH_COLUMNS - 1) * CLOTH_ROWS,
        [CORDS] = count_of(s, FIGURE) * 2 * COUNT_OF(STRINGS),
        [LIMBS] = count_of(s, FIGURE) * 2 * COUNT_OF(BONES),
        [BALLS] = count_of(s, BALL),
    };
    for (enum drawing drawing = 0; drawing < DRAWING_COUNT; drawing++) {
        doll->drawings[drawing] = marks_make(layer, marks[drawing]);
        doll->followed[drawing] = arena_array(&layer->arena, marks[drawing], sizeof(uint32_t));
    }
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        for (size_t i = 0; i < count_of(s, kind); i++) {
            struct toy toy = toy_at(layer, kind, i);
            add[kind](doll, &toy, s->layer.region);
        }
        doll->first_of[kind + 1] = doll->point_count;
    }
    move_marks(doll);
    verlet_interleave(doll->sticks, doll->stick_count, doll->point_count);
    /* The lengths of the sticks follow from where the points begin. */
    layer->make = hash_bytes(0, doll->points, doll->point_count * sizeof *doll->points);
}

static void dress(struct layer *layer)
{
    const struct ragdoll_settings *s = layer_settings(layer);
    const struct ragdoll *doll = layer->state;
    const struct marks *marks = doll->drawings;
    layer->range_px = s->scoot.range_px;
    struct batch sparks = marks_glow(&marks[BEADS], 5, 1);
    sparks.style.stir_speed_px_s = 160;
    sparks.style.ramp = (struct palette){{{1, 1, 1, 0.12f}, {1, 1, 1, 0.8f}}, 2};
    struct batch balls = marks_batch(&marks[BALLS], (struct style){.brush = BRUSH_IMAGE, .size_px = {1, 1}});
    balls.image = doll->pearl;
    batch_use_sprite(&balls, s->sprite);

    layer_draw(layer,
               marks_batch(&marks[THREADS], (struct style){SHAPE_STRIPS, BRUSH_SQUARE, .run = ROPE_POINTS,
                                                           .size_px = {1.2f}, .ramp = faint(0.25f)}));
    layer_draw(layer, sparks);
    layer_draw(layer, marks_batch(&marks[BEADS], (struct style){.size_px = {1, 1}, .ramp = faint(0.7f)}));
    layer_draw(layer, marks_batch(&marks[FABRIC], (struct style){SHAPE_FILLS, .run = 2 * CLOTH_ROWS}));
    layer_draw(layer, marks_batch(&marks[CORDS],
                                  (struct style){SHAPE_STRIPS, BRUSH_SQUARE, .run = 2, .size_px = {1.5f}}));
    layer_draw(layer, marks_batch(&marks[LIMBS],
                                  (struct style){SHAPE_STRIPS, BRUSH_DISC, .run = 2, .size_px = {1}}));
    layer_draw(layer, marks_glow(&marks[BALLS], 3, 0.25f));
    layer_draw(layer, balls);
}

static vec2 sum_visitors(const struct ragdoll_settings *s, const struct grid *grid, vec2 at)
{
    struct neighbours near;
    grid_near_point(grid, at, &near);
    vec2 sum = {0, 0};
    float lift = 0;
    for (size_t n = 0; n < near.count; n++) {
        vec2 to_node = vec2_sub(near.items[n]->position_px, at);
        sum = vec2_add(sum, scoot(to_node, scoot_strength(&s->scoot), grid->range_px));
        /* The strongest, not the sum, or a crowd would hold everything on the ceiling. */
        lift = greater(lift, 1 - vec2_length(to_node) / grid->range_px);
    }
    return (vec2){sum.x, sum.y - lift * s->lift_px_s2};
}

/* A figure is hit when it is first pushed hard, and again only after it has been left alone. */
static void notice_push(struct layer *layer, const struct step *step, size_t point, vec2 push)
{
    const struct ragdoll_settings *s = layer_settings(layer);
    const struct ragdoll *doll = layer->state;
    float strength =
        vec2_length(push) /
        greater(s->lift_px_s2 + fabsf(scoot_strength(&s->scoot)) / (0.25f * s->scoot.range_px), 1);
    if (point < doll->first_of[FIGURE] || point >= doll->first_of[BALL] || strength < 0.3f)
        return;
    int64_t *quiet_until = &doll->quiet_until[(point - doll->first_of[FIGURE]) / DOLL_JOINTS];
    if (step->tick >= *quiet_until)
        layer_report_hit(layer, step, doll->points[point].position, strength);
    *quiet_until = step->tick + HIT_PAUSE_TICKS;
}

static void step(struct layer *layer, const struct step *step)
{
    const struct ragdoll_settings *s = layer_settings(layer);
    const struct ragdoll *doll = layer->state;
    float kept = kept_per_tick(s->drag_per_s);
    float gusts[] = {maths_sine(step_time_s(step) / 7.3), maths_sine(step_time_s(step) / 4.7)};
    for (size_t i = 0; i < doll->point_count; i++) {
        struct verlet_point *point = &doll->points[i];
        if (point->lightness == 0)
            continue;
        vec2 push = sum_visitors(s, step->grid, point->position);
        notice_push(layer, step, i, push);
        float wind = i < doll->first_of[BALL]
                         ? s->breeze_px_s2 * lerp(gusts[0], gusts[1], point->position.x / layer->stage.width)
                         : 0;
        verlet_move(point, vec2_scale(vec2_add(push, (vec2){wind, s->gravity_px_s2}), TICK_S * TICK_S), kept,
                    s->max_speed_px_s * TICK_S);
    }
    for (int pass = 0; pass < s->passes; pass++)
        verlet_relax(doll->points, doll->sticks, doll->stick_count);
    verlet_collide(doll->points + doll->first_of[BALL], count_of(s, BALL));
    for (size_t i = 0; i < doll->point_count; i++)
        if (doll->points[i].lightness > 0)
            verlet_confine(&doll->points[i], s->layer.region, i >= doll->first_of[BALL] ? s->bounce : 0);
    move_marks(doll);
}

#define S struct verlet_point
static const struct layout POINT_LAYOUT =
    LAYOUT(S, FIELD(S, position), FIELD(S, previous), FIELD(S, lightness), FIELD(S, radius));
#undef S

static void archive_state(struct layer *layer, struct archive *archive)
{
    const struct ragdoll *doll = layer->state;
    archive_records(archive, &POINT_LAYOUT, doll->points, doll->positions.count);
    archive_array(archive, doll->quiet_until, count_of(layer_settings(layer), FIGURE));
    marks_archive(&doll->positions, archive);
    for (enum drawing drawing = 0; drawing < DRAWING_COUNT; drawing++)
        marks_archive(&doll->drawings[drawing], archive);
}

const struct layer_type LAYER_RAGDOLL = {
    .schema = {.name = "ragdoll",
               .help = "Jointed figures, ropes, cloth and balls under gravity. Visitors push and lift them.",
               .size = sizeof(struct ragdoll_settings),
               .params = PARAMS,
               .children = CHILDREN,
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
