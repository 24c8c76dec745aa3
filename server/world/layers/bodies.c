/* The visitors' own bodies, in light: an outline is a glowing rim round fine lines, and a skeleton is rods.
 */
#include "proto/base/maths.h"
#include "server/world/layer.h"

#include <stdlib.h>

enum { MOST_POINTS = 16384, MOST_CROSSINGS = 16, FADE_IN_TICKS = 20 };

struct bodies_settings {
    struct show_layer layer;
    float width_px, glow_px, spacing_px, fill;
};

/* Lines, as one strip with unseen links between them. */
struct lines {
    uint32_t count;
    float *x, *y, *level, *red, *green, *blue;
};

struct bodies {
    struct lines rims, hatching, joints;
    struct seen {
        int64_t number;
        int32_t ticks;
    } seen[MAX_NODES];
};

#define S struct bodies_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#40d8ff #a070ff #ff60a8 #ffb050", "add", "Each visitor takes a colour from it."),
    PARAM_NUMBER(S, width_px, "width", "4", 0, 200, "px", "The width of an outline or a bone."),
    PARAM_NUMBER(S, glow_px, "glow", "36", 0, 500, "px", "The width of the light round it."),
    PARAM_NUMBER(S, spacing_px, "spacing", "9", 2, 200, "px",
                 "The distance between the lines that fill an outline."),
    PARAM_NUMBER(S, fill, "fill", "0.45", 0, 1, "", "How strongly those show."),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    return show_layer_finish((struct show_layer *)element, show, 0, error);
}

static void create(struct layer *layer)
{
    struct bodies *bodies = layer->state = layer_array(layer, 1, struct bodies);
    struct lines *all[] = {&bodies->rims, &bodies->hatching, &bodies->joints};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        float **columns[] = {&all[i]->x,   &all[i]->y,     &all[i]->level,
                             &all[i]->red, &all[i]->green, &all[i]->blue};
        for (size_t j = 0; j < COUNT_OF(columns); j++)
            *columns[j] = layer_array(layer, MOST_POINTS, float);
    }
}

static void draw(struct layer *layer, const struct lines *lines, enum shape shape, enum brush brush,
                 float size_px, float opacity)
{
    struct style style = {shape,
                          brush,
                          .run = shape == SHAPE_STRIPS ? lines->count : 0,
                          {size_px, size_px},
                          .ramp = {{color_fade(COLOR_WHITE, opacity)}, 1}};
    layer_draw(layer, (struct batch){style,
                                     {lines->count, lines->x, lines->y, lines->level, .red = lines->red,
                                      lines->green, lines->blue},
                                     .capacity = MOST_POINTS,
                                     .swaps_image = true,
                                     .is_loose = true});
}

static void dress(struct layer *layer)
{
    const struct bodies_settings *s = layer_settings(layer);
    const struct bodies *bodies = layer->state;
    draw(layer, &bodies->hatching, SHAPE_STRIPS, BRUSH_SQUARE, s->spacing_px / 3, s->fill);
    draw(layer, &bodies->rims, SHAPE_STRIPS, BRUSH_GLOW, s->glow_px, 0.4f);
    draw(layer, &bodies->rims, SHAPE_STRIPS, BRUSH_SQUARE, s->width_px, 1);
    draw(layer, &bodies->joints, SHAPE_SPRITES, BRUSH_GLOW, s->glow_px + 4 * s->width_px, 1);
}

static void add_point(struct lines *lines, vec2 at, struct color color)
{
    const float values[] = {at.x, at.y, color.a, color.r, color.g, color.b};
    float *const columns[] = {lines->x, lines->y, lines->level, lines->red, lines->green, lines->blue};
    for (size_t i = 0; i < COUNT_OF(columns) && lines->count < MOST_POINTS; i++)
        columns[i][lines->count] = values[i];
    lines->count += lines->count < MOST_POINTS;
}

static void add_line(struct lines *lines, const vec2 *points, size_t count, struct color color)
{
    add_point(lines, points[0], color_fade(color, 0));
    for (size_t i = 0; i < count; i++)
        add_point(lines, points[i], color);
    add_point(lines, points[count - 1], color_fade(color, 0));
}

/* Each corner is cut into a curve, over a short way. The first point comes again at the end. */
static size_t round_off(struct polygon outline, vec2 *rounded)
{
    size_t count = 0;
    for (size_t i = 0; i < outline.count; i++) {
        vec2 corner = outline.points[i];
        vec2 in = vec2_limit(
            vec2_scale(vec2_sub(outline.points[(i + outline.count - 1) % outline.count], corner), 0.4f), 24);
        vec2 out =
            vec2_limit(vec2_scale(vec2_sub(outline.points[(i + 1) % outline.count], corner), 0.4f), 24);
        rounded[count++] = vec2_add(corner, in);
        rounded[count++] = vec2_add_scaled(corner, vec2_add(in, out), 0.25f);
        rounded[count++] = vec2_add(corner, out);
    }
    rounded[count] = rounded[0];
    return count;
}

/* The rows are fixed on the stage, and a slow wave of light runs up them. */
static void hatch(struct lines *lines, struct polygon outline, const struct bodies_settings *s,
                  struct color color, double time_s)
{
    struct rect region = s->layer.region;
    for (int row = 0; row < (int)(region.height / s->spacing_px); row++) {
        float y = region.y + ((float)row + 0.5f) * s->spacing_px;
        float crossings[MOST_CROSSINGS];
        size_t count = 0;
        for (const vec2 *a = outline.points; a < outline.points + outline.count && count < MOST_CROSSINGS;
             a++)
            if ((a[0].y > y) != (a[1].y > y))
                crossings[count++] = lerp(a[0].x, a[1].x, (y - a[0].y) / (a[1].y - a[0].y));
        maths_sort(crossings, count);
        for (size_t i = 1; i < count; i += 2)
            add_line(lines, (vec2[]){{crossings[i - 1], y}, {crossings[i], y}}, 2,
                     color_fade(color, 0.65f + 0.35f * maths_sine((double)y / 300 + time_s / 3)));
    }
}

static void add_skeleton(struct bodies *bodies, const struct body *body, struct color color)
{
    enum { HEAD_PIECES = 24 };
    struct limb bones[MAX_OUTLINE_POINTS];
    for (size_t i = 0, count = body_bones(body, bones); i < count; i++) {
        vec2 points[HEAD_PIECES + 1] = {bones[i].from, bones[i].to};
        bool is_head = i == 0 && body_has_point(body, JOINT_NOSE);
        for (size_t j = 0; j <= HEAD_PIECES && is_head; j++)
            points[j] =
                vec2_add_scaled(bones[i].from, maths_direction((double)j / HEAD_PIECES), bones[i].radius);
        add_line(&bodies->rims, points, is_head ? HEAD_PIECES + 1 : 2, color);
    }
    for (size_t joint = JOINT_LEFT_SHOULDER; joint < JOINT_COUNT; joint++)
        if (body_has_point(body, joint))
            add_point(&bodies->joints, body->points[joint],
                      color_mix(color, color_fade(COLOR_WHITE, color.a), 0.5f));
}

static void step(struct layer *layer, const struct step *step)
{
    const struct bodies_settings *s = layer_settings(layer);
    struct bodies *bodies = layer->state;
    bodies->rims.count = bodies->hatching.count = bodies->joints.count = 0;
    layer->wants_dress = true;
    for (const struct visitor *v = step->visitors->items; v < step->visitors->items + step->visitors->count;
         v++) {
        if (!v->body || !rect_contains(s->layer.region, v->position_px))
            continue;
        struct seen *seen = &bodies->seen[v->slot];
        *seen = (struct seen){v->number, seen->number != v->number     ? 1
                                         : seen->ticks < FADE_IN_TICKS ? seen->ticks + 1
                                                                       : FADE_IN_TICKS};
        struct color color =
            color_fade(palette_at(&s->layer.palette, (float)((uint64_t)v->number * 38 % 100) / 99),
                       (float)seen->ticks / FADE_IN_TICKS);
        add_skeleton(bodies, v->body, color);
        if (v->body->outline_count == 0)
            continue;
        vec2 rounded[3 * MAX_OUTLINE_POINTS + 1];
        size_t count = round_off(body_outline(v->body), rounded);
        add_line(&bodies->rims, rounded, count + 1, color);
        if (s->fill > 0)
            hatch(&bodies->hatching, (struct polygon){rounded, count}, s, color, step_time_s(step));
    }
}

static const struct layout SEEN_LAYOUT =
    LAYOUT(struct seen, FIELD(struct seen, number), FIELD(struct seen, ticks));

static void archive_state(struct layer *layer, struct archive *archive)
{
    archive_records(archive, &SEEN_LAYOUT, ((struct bodies *)layer->state)->seen, MAX_NODES);
}

const struct layer_type LAYER_BODIES = {
    .schema = {.name = "bodies",
               .help = "The outlines and skeletons of those visitors who have [bodies](sensors.md#bodies).",
               .size = sizeof(struct bodies_settings),
               .params = PARAMS,
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
