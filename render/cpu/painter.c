#include "render/cpu/painter.h"

#include "render/cpu/shade.h"

struct painter {
    struct backend backend;
    struct canvas *canvas;
    struct shade shade;
};

static struct canvas *canvas_of(struct backend *backend)
{
    return ((struct painter *)backend)->canvas;
}

static float largest_scale(const struct batch *batch, const struct motion *motion)
{
    float largest = batch->scale || motion->size.value ? 0 : 1;
    for (size_t i = 0; (batch->scale || motion->size.value) && i < motion->count; i++)
        largest = greater(largest, (batch->scale ? batch->scale[i] : 1) *
                                       column_or_one(&motion->size, i, 0, UNITS_PER_SCALE));
    return largest;
}

static void draw(struct backend *backend, const struct drawing *drawing)
{
    static void (*const paint_shape[SHAPE_COUNT])(const struct stroke *) = {
        [SHAPE_SPRITES] = paint_sprites, [SHAPE_PANELS] = paint_panels, [SHAPE_STRIPS] = paint_strips,
        [SHAPE_FILLS] = paint_fills,     [SHAPE_FIELD] = paint_field,
    };
    const struct style *style = &drawing->batch->style;
    struct stroke stroke = {canvas_of(backend), drawing->lens, drawing->lag, drawing->batch, drawing->motion};
    float zoom = stroke.lens.zoom;
    if (drawing->image && style->brush == BRUSH_IMAGE) {
        stroke.image = drawing->image;
        stroke.texture =
            stroke_texture(&stroke, style->size_px.x * largest_scale(stroke.batch, stroke.motion) * zoom);
    }
    if (style->brush == BRUSH_PIECE) {
        /* On whole pixels, so that a piece at rest is as sharp as the picture. */
        struct rect on_stage = style->picture;
        vec2 corner = stroke_place(&stroke, rect_at(on_stage, 0, 0));
        stroke.picture =
            (struct rect){roundf(corner.x), roundf(corner.y), greater(roundf(on_stage.width * zoom), 1),
                          greater(roundf(on_stage.height * zoom), 1)};
        if (drawing->image)
            stroke.texture =
                texture_exact(drawing->image, (vec2){stroke.picture.width, stroke.picture.height});
    }
    paint_shape[style->shape](&stroke);
}

static void shade(struct backend *backend, const struct lens *lens, const struct screen *screen,
                  struct texture_chain *mask)
{
    shade_paint(&((struct painter *)backend)->shade, &(struct stroke){canvas_of(backend), *lens}, screen,
                mask ? texture_exact(mask, lens->size) : NULL);
}

static void begin(struct backend *backend, struct mounting mounting)
{
    canvas_of(backend)->begin(canvas_of(backend), mounting);
}

static void open_sheet(struct backend *backend, struct color background, float opacity)
{
    canvas_of(backend)->open_sheet(canvas_of(backend), background, opacity);
}

static void close_sheet(struct backend *backend)
{
    canvas_of(backend)->close_sheet(canvas_of(backend));
}

static void end(struct backend *backend)
{
    canvas_of(backend)->end(canvas_of(backend));
}

static struct bitmap capture(struct backend *backend)
{
    return canvas_of(backend)->capture(canvas_of(backend));
}

static void present(struct backend *backend)
{
    canvas_of(backend)->present(canvas_of(backend));
}

static void reset(struct backend *backend)
{
    if (canvas_of(backend)->reset)
        canvas_of(backend)->reset(canvas_of(backend));
}

static void destroy(struct backend *backend)
{
    canvas_of(backend)->destroy(canvas_of(backend));
    shade_free(&((struct painter *)backend)->shade);
    free(backend);
}

struct backend *painter_create(struct canvas *canvas)
{
    struct painter *painter = memory_zeroed(1, sizeof *painter);
    painter->backend = (struct backend){canvas->name, begin,   open_sheet, close_sheet, draw,   shade,
                                        end,          capture, present,    reset,       destroy};
    painter->canvas = canvas;
    return &painter->backend;
}
