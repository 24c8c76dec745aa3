/* Strips and filled outlines, as triangles, with a fringe that fades out over one pixel. */
#include "render/cpu/stroke.h"

enum { QUEUE_VERTICES = 6 * 512 };

struct vertex_queue {
    const struct stroke *stroke;
    size_t count;
    struct vertex vertices[QUEUE_VERTICES];
};

static void flush(struct vertex_queue *queue)
{
    if (queue->count > 0)
        canvas_triangles(queue->stroke->canvas, queue->stroke->batch->style.blend, queue->vertices,
                         queue->count);
    queue->count = 0;
}

/* The four-sided patch between the edge a-b and the edge c-d. */
static void add_patch(struct vertex_queue *queue, struct vertex a, struct vertex b, struct vertex c,
                      struct vertex d)
{
    if (a.color.a + b.color.a + c.color.a + d.color.a <= 0)
        return;
    const struct vertex corners[] = {a, b, c, b, d, c};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        queue->vertices[queue->count++] = corners[i];
    if (queue->count == QUEUE_VERTICES)
        flush(queue);
}

static vec2 normal_between(vec2 before, vec2 at, vec2 after)
{
    return vec2_perpendicular(
        vec2_unit(vec2_add(vec2_unit(vec2_sub(at, before)), vec2_unit(vec2_sub(after, at)))));
}

/* A cut across a strip: fringe, core, core, fringe. */
struct section {
    struct vertex across[4];
};

static struct section cut_strip(const struct stroke *stroke, size_t i, size_t first, size_t last)
{
    const struct style *style = &stroke->batch->style;
    struct spot spot = stroke_spot(stroke, i);
    vec2 normal = normal_between(stroke_spot(stroke, i > first ? i - 1 : i).at, spot.at,
                                 stroke_spot(stroke, i < last ? i + 1 : i).at);
    float width = style->size_px.x * spot.scale * stroke->lens.zoom;
    float core = style->brush == BRUSH_GLOW ? 0 : greater(width - 1, 0) / 2;
    float edge = greater(width + 1, 2) / 2;
    struct color color = color_fade(spot.color, clamp(width, 0, 1));
    return (struct section){{
        {vec2_add_scaled(spot.at, normal, -edge), color_fade(color, 0)},
        {vec2_add_scaled(spot.at, normal, -core), color},
        {vec2_add_scaled(spot.at, normal, core), color},
        {vec2_add_scaled(spot.at, normal, edge), color_fade(color, 0)},
    }};
}

static void paint_round_ends(const struct stroke *stroke, size_t first, size_t last)
{
    const struct style *style = &stroke->batch->style;
    struct quad discs[2];
    for (size_t end = 0; end < COUNT_OF(discs); end++) {
        struct spot spot = stroke_spot(stroke, end ? last : first);
        float radius = style->size_px.x * spot.scale * stroke->lens.zoom / 2;
        discs[end] = quad_upright(spot.at, (vec2){radius, radius}, spot.color);
    }
    canvas_quads(stroke->canvas, (struct paint){MASK_DISC, style->blend, NULL}, discs, COUNT_OF(discs));
}

void paint_strips(const struct stroke *stroke)
{
    const struct style *style = &stroke->batch->style;
    struct vertex_queue queue = {.stroke = stroke};
    for (size_t first = 0; first + style->run <= stroke->motion->count; first += style->run) {
        size_t last = first + style->run - 1;
        struct section from = cut_strip(stroke, first, first, last);
        for (size_t i = first + 1; i <= last; i++) {
            struct section to = cut_strip(stroke, i, first, last);
            for (int band = 0; band < 3; band++)
                add_patch(&queue, from.across[band], from.across[band + 1], to.across[band],
                          to.across[band + 1]);
            from = to;
        }
        if (style->brush == BRUSH_DISC) {
            flush(&queue);
            paint_round_ends(stroke, first, last);
        }
    }
    flush(&queue);
}

/* Goes round the outline: out along its first side, and back along its second. */
static struct vertex corner_of(const struct stroke *stroke, size_t first, size_t step)
{
    size_t side = stroke->batch->style.run / 2;
    step %= 2 * side;
    struct spot spot = stroke_spot(stroke, first + (step < side ? step : 3 * side - 1 - step));
    return (struct vertex){spot.at, spot.color};
}

static struct vertex fringe_of(const struct stroke *stroke, size_t first, size_t step, float outwards)
{
    struct vertex corner = corner_of(stroke, first, step);
    vec2 normal = normal_between(corner_of(stroke, first, step - 1).at, corner.at,
                                 corner_of(stroke, first, step + 1).at);
    return (struct vertex){vec2_add_scaled(corner.at, normal, outwards), color_fade(corner.color, 0)};
}

static void paint_fill(struct vertex_queue *queue, size_t first)
{
    const struct stroke *stroke = queue->stroke;
    size_t side = stroke->batch->style.run / 2;
    float area = 0;
    for (size_t i = 0; i + 1 < side; i++) {
        struct vertex a = corner_of(stroke, first, i);
        struct vertex b = corner_of(stroke, first, 2 * side - 1 - i);
        struct vertex c = corner_of(stroke, first, i + 1);
        struct vertex d = corner_of(stroke, first, 2 * side - 2 - i);
        add_patch(queue, a, b, c, d);
        area += vec2_cross(vec2_sub(d.at, a.at), vec2_sub(b.at, c.at));
    }
    float outwards = area > 0 ? -1 : 1;
    for (size_t step = 1; step <= 2 * side; step++)
        add_patch(queue, corner_of(stroke, first, step), fringe_of(stroke, first, step, outwards),
                  corner_of(stroke, first, step + 1), fringe_of(stroke, first, step + 1, outwards));
}

void paint_fills(const struct stroke *stroke)
{
    struct vertex_queue queue = {.stroke = stroke};
    for (size_t first = 0; first + stroke->batch->style.run <= stroke->motion->count;
         first += stroke->batch->style.run)
        paint_fill(&queue, first);
    flush(&queue);
}
