#include "render/player/doodle.h"

/* A motion counts eighths of a pixel, which is too coarse for thin lines. So all is made larger, and zoomed
 * out. */
enum { MAGNIFICATION = 8 };

void doodle_flush(struct doodle *doodle)
{
    static uint32_t at_rest[DOODLE_POINTS];
    const struct motion motion = {doodle->count, DOODLE_POINTS, .x = {doodle->x, at_rest},
                                  .y = {doodle->y, at_rest}, .frame = {doodle->frame, at_rest}};
    const struct drawing drawing = {&(struct batch){doodle->style, .color = doodle->color},
                                    &motion,
                                    doodle->image,
                                    {doodle->lens.size, 1.0f / MAGNIFICATION}};
    if (doodle->count > 0)
        doodle->backend->draw(doodle->backend, &drawing);
    doodle->count = 0;
}

static uint32_t in_units(float px)
{
    return (uint32_t)lrintf(clamp(px * MAGNIFICATION * UNITS_PER_PX, -0x1p30f, 0x1p30f));
}

struct panel {
    enum brush brush;
    vec2 centre, right, down;
    struct color color;
    struct stamp stamp;
};

static void add(struct doodle *doodle, struct panel panel)
{
    if (doodle->count == DOODLE_POINTS || panel.brush != doodle->style.brush ||
        panel.stamp.row != doodle->image)
        doodle_flush(doodle);
    doodle->style = (struct style){SHAPE_PANELS, panel.brush, .frames_across = panel.stamp.frames};
    doodle->image = panel.stamp.row;
    const vec2 points[] = {panel.centre, vec2_add(panel.centre, panel.right),
                           vec2_add(panel.centre, panel.down)};
    for (size_t i = 0; i < COUNT_OF(points); i++, doodle->count++) {
        doodle->x[doodle->count] = in_units(points[i].x);
        doodle->y[doodle->count] = in_units(points[i].y);
        doodle->color[doodle->count] = color_pack(panel.color);
        doodle->frame[doodle->count] = panel.stamp.frame;
    }
}

void doodle_box(struct doodle *doodle, vec2 centre, vec2 half_size, struct color color)
{
    add(doodle, (struct panel){BRUSH_SQUARE, centre, {half_size.x, 0}, {0, half_size.y}, color});
}

void doodle_disc(struct doodle *doodle, vec2 centre, float radius, struct color color)
{
    add(doodle, (struct panel){BRUSH_DISC, centre, {radius, 0}, {0, radius}, color});
}

void doodle_stamp(struct doodle *doodle, struct stamp stamp, vec2 centre, vec2 half_size, struct color color)
{
    add(doodle, (struct panel){BRUSH_IMAGE, centre, {half_size.x, 0}, {0, half_size.y}, color, stamp});
}

void doodle_line(struct doodle *doodle, vec2 from, vec2 to, float width, struct color color)
{
    vec2 half = vec2_scale(vec2_sub(to, from), 0.5f);
    vec2 across = vec2_scale(vec2_perpendicular(vec2_unit(half)), width / 2);
    add(doodle, (struct panel){BRUSH_SQUARE, vec2_add(from, half), half, across, color});
}

void doodle_ring(struct doodle *doodle, vec2 centre, float radius, float width, struct color color)
{
    const int segments = 96;
    vec2 from = {centre.x + radius, centre.y};
    for (int i = 1; i <= segments; i++) {
        float angle = TAU * (float)i / (float)segments;
        vec2 to = vec2_add_scaled(centre, (vec2){cosf(angle), sinf(angle)}, radius);
        doodle_line(doodle, from, to, width, color);
        from = to;
    }
}

void doodle_grid(struct doodle *doodle, float cell_px, struct color color)
{
    const struct lens *lens = &doodle->lens;
    float cell = cell_px * lens->zoom;
    if (cell < 4)
        return;
    vec2 first = lens_place(
        lens, (vec2){ceilf(lens->origin.x / cell_px) * cell_px, ceilf(lens->origin.y / cell_px) * cell_px});
    for (int i = 0; (float)i * cell < greater(lens->size.x, lens->size.y); i++) {
        vec2 at = {first.x + (float)i * cell, first.y + (float)i * cell};
        doodle_line(doodle, (vec2){at.x, 0}, (vec2){at.x, lens->size.y}, greater(2 * lens->zoom, 1), color);
        doodle_line(doodle, (vec2){0, at.y}, (vec2){lens->size.x, at.y}, greater(2 * lens->zoom, 1), color);
    }
}
